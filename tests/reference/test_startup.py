import subprocess
import sys

import pytest

from conformance.reference.engine.backend import Device, describe

CPU = Device("CPU", "Some processor", "CPU")
LAVAPIPE = Device("Vulkan0", "llvmpipe (LLVM 20, 256 bits)", "Vulkan")
LOG = """ggml_vulkan: 0 = llvmpipe (LLVM 20, 256 bits) (llvmpipe) | uma: 0
llama_model_load: using device Vulkan0 (llvmpipe (LLVM 20, 256 bits)) (unknown id) - 900 MiB free
load_tensors: offloaded 2/2 layers to GPU
llama_context: flash_attn            = enabled
sched_reserve: graph: nodes = 40, splits = 2, input objects = 3, input tensors = 6
"""


def test_a_software_device_is_labelled():
    assert describe(LOG, [LAVAPIPE, CPU], 1, "v") == {
        "backend": "vulkan",
        "device": LAVAPIPE.description,
        "driver": "llvmpipe",
        "layers_offloaded": 2,
        "layers": 2,
        "graph_splits": 2,
        "software": True,
        "flash_attention": True,
        "version": "v",
    }


@pytest.mark.parametrize(("log", "devices"), [(LOG.replace("2/2", "0/2"), [LAVAPIPE, CPU]), (LOG, [CPU])])
def test_a_device_that_holds_no_layer_is_not_the_backend(log, devices):
    found = describe(log, devices, 1, "v")
    assert (found["backend"], found["layers_offloaded"]) == ("cpu", 0)


def test_the_graph_counts_as_split_as_often_as_in_its_worse_form():
    log = (
        LOG + "sched_reserve: graph (pp bs=512, tg bs=1): nodes = 40 / 38, splits = 2 / 9, input objects = 3"
    )
    assert describe(log, [LAVAPIPE, CPU], 1, "v")["graph_splits"] == 9


def test_a_start_up_error_is_one_line(tmp_path):
    command = [sys.executable, "-m", "conformance.reference", "--gguf", str(tmp_path / "x"), "--port", "1"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (1, f"error: {tmp_path / 'x'} is not a file\n")
