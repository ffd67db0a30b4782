"""ggml's device registry, for which llama-cpp-python has no binding."""

from ctypes import CDLL, c_char_p, c_size_t, c_void_p
from typing import Any

import llama_cpp
from llama_cpp._ctypes_extensions import load_shared_library
from llama_cpp._ggml import libggml, libggml_base_path

from .backend import Device

VERSION = f"llama-cpp-python {llama_cpp.__version__}"


def registered() -> list[Device]:
    base = load_shared_library("ggml-base", libggml_base_path)
    count = _function(libggml, "ggml_backend_dev_count", c_size_t)
    device = _function(libggml, "ggml_backend_dev_get", c_void_p, c_size_t)
    name = _function(base, "ggml_backend_dev_name", c_char_p, c_void_p)
    description = _function(base, "ggml_backend_dev_description", c_char_p, c_void_p)
    registry = _function(base, "ggml_backend_dev_backend_reg", c_void_p, c_void_p)
    registry_name = _function(base, "ggml_backend_reg_name", c_char_p, c_void_p)
    return [
        Device(name(each).decode(), description(each).decode(), registry_name(registry(each)).decode())
        for each in map(device, range(count()))
    ]


def _function(library: CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = library[name]
    function.restype, function.argtypes = result, arguments
    return function
