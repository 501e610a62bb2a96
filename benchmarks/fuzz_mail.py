"""Coverage-guided fuzzing of the mail reader.

    python benchmarks/fuzz_mail.py [SECONDS]

Needs atheris and the judge's own dependencies. Starts from the sample letters, runs on one core
for ten minutes by default, and stops at the first exception, broken promise or slow input, which
it saves in the temporary folder that it names.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

with atheris.instrument_imports(include=["judge", "email", "authres", "html"]):
    import judge.mail.dmarc  # noqa: F401 (the reader imports it late, past the instrumentation)
    from tests.mail.reading import SAMPLES, check_promises

# The regular expressions give the fuzzer no hints, so it is told the words that matter.
WORDS = (
    *("=?utf-8?q?", "=?utf-7?b?", "?=", "; charset=", "*=utf-8''", "*0*=", "*1=", "; boundary="),
    *("; format=flowed; delsp=yes", "Content-Type: ", "Content-Transfer-Encoding: ", "base64"),
    *("multipart/digest", "message/rfc822", "message/delivery-status", "iso-2022-jp", "utf-7"),
    *("In-Reply-To: ", "References: ", "ref-abcdefghijklmnopqrst", "<blockquote>", "<![", "&#"),
)
PROOFS = (
    b"Authentication-Results: mx.example.test; dkim=pass header.i=@example.test;\n"
    b' spf=pass (a (b) c) smtp.mailfrom="a"@example.test; dmarc=pass header.from=example.test\n'
    b"In-Reply-To: <ref-abcdefghijklmnopqrst.1@example.test>\n"
    b'From: "Scots, King of" (north) <scotland@example.test>\n'
    b"Subject: =?utf-8?q?R=C3=A9?= =?iso-8859-1?b?6Q==?=\n\n"
    b"## Reply above this line [ref-abcdefghijklmnopqrst] ##\n"
)


def main() -> None:
    seconds = int(sys.argv[1]) if len(sys.argv) > 1 else 600
    folder = Path(tempfile.mkdtemp(prefix="fuzz-mail-"))
    print(f"Corpus and findings: {folder}", flush=True)
    corpus = folder / "corpus"
    corpus.mkdir()
    for sample in SAMPLES:
        shutil.copy(sample, corpus)
    (corpus / "proofs.eml").write_bytes(PROOFS)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in WORDS))
    options = [
        f"-max_total_time={seconds}",
        "-timeout=5",
        "-max_len=8192",
        "-print_final_stats=1",
        f"-dict={folder / 'words'}",
        f"-artifact_prefix={folder}/",
    ]
    atheris.Setup([sys.argv[0], *options, str(corpus)], check_promises)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
