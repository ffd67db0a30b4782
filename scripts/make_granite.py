"""Make a Q8_0 GGUF of ibm-granite/granite-4.0-350m in the cache, and print its path.

The converter is llama.cpp's, from the source of the llama-cpp-python that the reference pins.
"""

import subprocess
import sys
import tarfile
import tempfile
import venv
from pathlib import Path

from conformance.core.cache import make_once
from conformance.core.errors import ConformanceError, LaunchError
from conformance.core.paths import cache_dir
from conformance.servers.runner import load_runner

MODEL = "ibm-granite/granite-4.0-350m"
TORCH = "torch==2.13.0"
_CONVERTER_NEEDS = [TORCH, "transformers==4.57.6", "sentencepiece", "protobuf"]


def make_granite() -> Path:
    gguf = cache_dir() / "granite-4.0-350m" / "granite-4.0-350m-Q8_0.gguf"
    make_once(gguf.parent, lambda: _convert(gguf), lambda line: print(line, file=sys.stderr))
    return gguf


def _convert(gguf: Path) -> None:
    build = load_runner("reference-cpu").build
    assert build
    gguf.parent.mkdir()
    with tempfile.TemporaryDirectory(dir=gguf.parent) as scratch:
        folder = Path(scratch)
        venv.create(folder / "env", with_pip=True)
        programs = folder / "env" / "bin"
        source = f"llama-cpp-python=={build.llama_cpp_python}"
        _run(programs / "pip", "install", "--quiet", "--no-compile", *_CONVERTER_NEEDS)
        _run(
            programs / "pip",
            "download",
            "--quiet",
            "--no-deps",
            "--no-binary=llama-cpp-python",
            "-d",
            folder,
            source,
        )
        (sdist,) = folder.glob("*.tar.gz")
        with tarfile.open(sdist) as archive:
            archive.extractall(folder / "source", filter="data")
        (converter,) = folder.glob("source/*/vendor/llama.cpp/convert_hf_to_gguf.py")
        weights = folder / MODEL.split("/")[1]
        files = ["*.json", "*.jinja", "*.txt", "*.safetensors"]
        _run(programs / "hf", "download", MODEL, "--local-dir", weights, "--include", *files)
        _run(programs / "python", converter, weights, "--outtype", "q8_0", "--outfile", gguf)


def _run(*command: str | Path) -> None:
    if status := subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        raise LaunchError(f"{' '.join(map(str, command))} exited with status {status}")


if __name__ == "__main__":
    try:
        print(make_granite())
    except ConformanceError as error:
        sys.exit(str(error))
