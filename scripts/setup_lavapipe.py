"""Install Mesa's software Vulkan driver into the cache, and print the variables that select it.

usage: export $(python -m scripts.setup_lavapipe); conformance run --runner reference-vulkan
"""

import shutil
import sys

from conformance.core.errors import ConformanceError, LaunchError
from conformance.core.paths import cache_dir
from conformance.servers.conda import install


def setup_lavapipe() -> dict[str, str]:
    """The environment in which `reference-vulkan` builds, and runs on lavapipe."""
    # conda-forge's shaderc fails on one of llama.cpp's shaders.
    if not shutil.which("glslc"):
        raise LaunchError("glslc is not on PATH; apt install glslc")
    packages = ["libvulkan-headers", "libvulkan-loader", "spirv-headers", "mesa-lavapipe"]
    prefix = install(cache_dir() / "lavapipe", *packages)
    (driver,) = prefix.glob("share/vulkan/icd.d/lvp_icd*.json")
    return {
        "VULKAN_SDK": str(prefix),
        "VK_DRIVER_FILES": str(driver),
        # Unless it is named, llama.cpp skips a software device.
        "GGML_VK_VISIBLE_DEVICES": "0",
    }


if __name__ == "__main__":
    try:
        for name, value in setup_lavapipe().items():
            print(f"{name}={value}")
    except ConformanceError as error:
        sys.exit(str(error))
