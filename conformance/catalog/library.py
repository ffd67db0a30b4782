"""The toolsets and client shapes that cases name."""

from pathlib import Path

from conformance.catalog.checks import check_shape
from conformance.catalog.offering import as_offered, handling_of
from conformance.catalog.own_clients import is_client_file
from conformance.catalog.padding import pad_passage, pad_tool
from conformance.catalog.tool_lists import read_tool_list
from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import InputError
from conformance.core.files import read_text
from conformance.core.jsonvalues import NotJson, as_dict, parse_json
from conformance.core.paths import CASES
from conformance.core.records.tools import ClientShape, Tool, Toolset
from conformance.core.yamlfile import Document, load_yaml

YAML_SUFFIXES = (".yaml", ".yml")


class Library:
    """Looks in a case folder, then in the shipped catalogue. Raises LookupError for an unknown name."""

    def __init__(self, folder: Path) -> None:
        self._toolset_files = [*_files_in(folder / "toolsets"), *_files_in(CASES / "toolsets")]
        self._shape_files = {path.stem: path for path in own_client_files(folder)}
        self._toolsets: dict[Path, Toolset] = {}
        self._shapes: dict[str, ClientShape] = {}

    def unpadded_shape(self, name: str) -> ClientShape:
        if name in self._shape_files and not is_client_file(document := load_yaml(self._shape_files[name])):
            shape = document.parse(ClientShape)
            check_shape(document, shape)
            return shape
        for client, profile in PROFILES.items():
            if found := profile.requests.get(name):
                return ClientShape(client=client, **dict(found))
        known = {*self._shape_files, *(each for profile in PROFILES.values() for each in profile.requests)}
        raise LookupError(f"no request shape is named {name}; there are: {', '.join(sorted(known))}")

    def shape(self, name: str) -> ClientShape:
        if name not in self._shapes:
            shape = self.unpadded_shape(name)
            padded = {
                "instructions": shape.instructions and pad_passage(shape.instructions),
                "opening": [
                    m.model_copy(update={"parts": [*map(pad_passage, m.parts)]}) for m in shape.opening
                ],
                "tools": [*map(pad_tool, shape.tools)],
                "mcp_tools": [*map(pad_tool, shape.mcp_tools)],
            }
            self._shapes[name] = shape.model_copy(update=padded)
        return self._shapes[name]

    def tools(self, entry: str | Tool) -> list[Tool]:
        if isinstance(entry, Tool):
            return [pad_tool(entry)]
        if entry.endswith("/*"):
            return self._toolset(self._find(entry.removesuffix("/*"))[0]).tools
        for path in self._find("common"):
            if found := [tool for tool in self._toolset(path).tools if tool.name == entry]:
                return found
        raise LookupError(f"no tool named {entry} in toolsets/common.yaml")

    def mcp_server(self, name: str, shape: ClientShape | None) -> list[Tool]:
        toolset = self._toolset(self._find(name)[0])
        return as_offered(toolset.tools, toolset.server or name, handling_of(shape))

    def _toolset(self, path: Path) -> Toolset:
        if path not in self._toolsets:
            toolset = _read_toolset(path)
            self._toolsets[path] = toolset.model_copy(update={"tools": [*map(pad_tool, toolset.tools)]})
        return self._toolsets[path]

    def _find(self, name: str) -> list[Path]:
        known = self._toolset_files
        if found := [path for path in known if path.stem == name]:
            return found
        raise LookupError(f"no toolsets/{name}.yaml; there are: {', '.join(sorted({p.stem for p in known}))}")


def _read_toolset(path: Path) -> Toolset:
    """In our own form, or as another program lists tools."""
    if path.suffix.lower() in YAML_SUFFIXES:
        document = load_yaml(path)
    else:
        try:
            document = Document.without_file(path, parse_json(read_text(path)))
        except NotJson as error:
            raise InputError(f"{path}: not valid JSON: {error}") from None
    if "purpose" not in as_dict(document.data) and (tools := read_tool_list(document.data)):
        return Toolset(purpose=f"The tools of {path.name}.", tools=tools)
    return document.parse(Toolset)


def own_client_files(folder: Path) -> list[Path]:
    return [] if folder.resolve() == CASES.resolve() else _files_in(folder / "clients")


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() in (*YAML_SUFFIXES, ".json"))
