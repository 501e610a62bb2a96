import pytest
from msgspec.structs import replace

from judge.config import load_config
from judge.mail import smtp
from judge.mail.compose import compose
from judge.mail.faults import MailFault, MailRefused, QuotaReached
from judge.mail_types import Mail, Parcel
from tests.flaky_proxy import FlakyProxy
from tests.mail.reading import JUDGE, NOW
from tests.mailrig import free_ports

WALES, MERCIA = "wales@example.test", "mercia@example.test"


def parcel(recipient=WALES):
    body = "Private news\n.\n.A line with a dot"
    mail = Mail(
        recipient=recipient,
        subject="Result",
        body=body,
        in_reply_to=f"<{'x' * 120}@y>",
        message_id="<1@y>",
        date=NOW,
    )
    return Parcel(recipient, compose(mail, JUDGE), "result")


def changed(config, **settings):
    return replace(config, smtp=replace(config.smtp, **settings))


def send_one(config, recipient=WALES):
    with smtp.connect(config) as send:
        send(parcel(recipient))


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_parcels_go_byte_for_byte_over_one_verified_connection(rig, config, other_ca, security):
    parcels = [parcel(WALES), parcel(MERCIA)]
    with FlakyProxy(rig.smtps_port if security == "tls" else rig.smtp_port) as proxy:
        config = changed(config, port=proxy.port, security=security)
        with smtp.connect(config) as send:
            for each in parcels:
                send(each)
        for ca_file in (other_ca, None):
            with pytest.raises(MailFault, match="certificate that cannot be trusted"):
                send_one(changed(config, ca_file=ca_file))
    assert [sent.original_content for sent in rig.accepted] == [each.raw for each in parcels]
    assert rig.inbox(MERCIA)[0].endswith(parcels[1].raw)
    assert rig.logins == [("PLAIN", True)]
    assert b"Private news" not in proxy.from_client


def test_no_password_goes_to_a_server_without_starttls(rig, config):
    with pytest.raises(MailFault, match="does not offer STARTTLS"):
        send_one(changed(config, port=rig.plain_smtp_port))
    assert rig.logins == []


def test_a_local_relay_needs_no_login(rig, config):
    anonymous = changed(config, user=None, password_file=None)
    with pytest.raises(MailFault, match="wants a login"):
        send_one(anonymous)
    send_one(changed(anonymous, port=rig.plain_smtp_port, security="none"))
    assert (len(rig.accepted), rig.logins) == (1, [])


def test_a_refused_login_is_explained_without_the_password(config):
    (config.home / "password").write_text("not-the-one")
    with pytest.raises(MailFault, match="refused the login") as caught:
        send_one(config)
    assert "not-the-one" not in str(caught.value)


def test_oauth2_logs_in_with_the_commands_token(rig, config):
    config = changed(config, password_file=None, token_command="cat password")
    send_one(config)
    assert (len(rig.accepted), rig.logins) == (1, [("XOAUTH2", True)])
    with pytest.raises(MailFault, match="fresh token"):
        send_one(changed(config, token_command="echo expired"))


def test_a_refused_mail_leaves_the_connection_usable(rig, config):
    refusals = {
        "550 5.1.1 No such user": True,
        "552 5.2.2 Mailbox quota exceeded": True,
        "552 5.3.4 Message size limit exceeded": True,
        "450 4.2.0 Later": False,
    }
    with smtp.connect(config) as send:
        for reply, permanent in refusals.items():
            rig.rcpt_replies[MERCIA] = reply
            rig.data_replies.append(reply)
            for recipient in (MERCIA, WALES):
                with pytest.raises(MailRefused) as caught:
                    send(parcel(recipient))
                assert (caught.value.reason, caught.value.permanent) == (reply, permanent)
        send(parcel())
    assert len(rig.accepted) == 1


def test_trouble_with_the_account_is_not_blamed_on_the_mail(rig, config):
    for replies, reply, kind, words in [
        (rig.data_replies, "550 5.4.5 Daily user sending limit exceeded", QuotaReached, "as much"),
        (rig.mail_replies, "451 4.7.1 Rate limit exceeded", QuotaReached, "as much"),
        (rig.data_replies, "421 4.3.2 Shutting down", MailFault, "not taking mail"),
        (rig.data_replies, "530 5.7.0 Authentication required", MailFault, "refused the login"),
        (rig.data_replies, "535 5.7.8 Bad credentials", MailFault, "refused the login"),
        (rig.mail_replies, "553 5.7.1 Not yours", MailFault, "will not send mail from"),
    ]:
        replies.append(reply)
        with pytest.raises(MailFault, match=words) as caught:
            send_one(config)
        assert type(caught.value) is kind


def test_an_accented_address_needs_smtputf8(start_rig, tmp_path):
    address = "dál-riata@example.test"
    able, unable = (start_rig([JUDGE, address], smtputf8=offer) for offer in (True, False))
    send_one(load_config(able.write_home(tmp_path)), address)
    assert able.accepted[0].rcpt_tos == [address]
    with pytest.raises(MailRefused, match="accented") as caught:
        send_one(load_config(unable.write_home(tmp_path)), address)
    assert caught.value.permanent


def test_a_wrong_port_is_explained(rig, config):
    with pytest.raises(MailFault, match="is not answering on port"):
        send_one(changed(config, port=free_ports(1)[0]))
    with pytest.raises(MailFault, match="does not speak TLS"):
        send_one(changed(config, security="tls"))


@pytest.mark.parametrize(("how", "words"), [("drop", "dropped"), ("stall", "took too long")])
def test_a_failure_at_any_step_is_a_fault_even_after_delivery(rig, config, monkeypatch, how, words):
    if how == "stall":
        monkeypatch.setattr(smtp, "OPERATION_SECONDS", 0.3)
    with FlakyProxy(rig.plain_smtp_port) as proxy:
        config = changed(config, port=proxy.port, security="none")
        for step in (b"220 ", b"235 ", b"250 2.1.5", b"250 2.0.0"):
            proxy.fail(how, on=step)
            with pytest.raises(MailFault, match=words):
                send_one(config)


def test_a_drop_while_saying_goodbye_is_no_fault(rig, config):
    with FlakyProxy(rig.plain_smtp_port) as proxy:
        proxy.fail("drop", on=b"221 ")
        send_one(changed(config, port=proxy.port, security="none"))
    assert len(rig.accepted) == 1


def test_an_error_from_the_with_body_passes_through(config):
    full = OSError(28, "No space left on device")
    with pytest.raises(OSError, match="No space") as caught, smtp.connect(config):
        raise full
    assert caught.value is full
