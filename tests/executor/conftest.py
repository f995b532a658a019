import pytest


@pytest.fixture(params=["baseline", "avx2", "avx512"])
def instruction_set(request, monkeypatch):
    monkeypatch.setenv("DSLC_VECTORS", request.param)
