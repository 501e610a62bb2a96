import pytest
import trustme

from judge.config import load_config


@pytest.fixture
def config(rig, tmp_path):
    return load_config(rig.write_home(tmp_path))


@pytest.fixture
def other_ca(tmp_path):
    path = tmp_path / "other-ca.pem"
    trustme.CA().cert_pem.write_to_path(path)
    return str(path)
