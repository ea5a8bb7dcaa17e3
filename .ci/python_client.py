"""The official Python client, starting the server with exactly the plugin's command."""

import asyncio
import json
import shutil
import tempfile
from pathlib import Path

from mcp import Client, StdioServerParameters
from mcp.types import TextContent
from pydantic import BaseModel


class Body(BaseModel):
    """The parts of a result or a refusal that are checked."""

    node: dict[str, object] = {}
    events: list[object] = []
    findings: list[dict[str, object]] = []


async def call(client: Client, tool: str, arguments: dict[str, object], *, refused: bool = False) -> Body:
    result = await client.call_tool(tool, arguments)
    [block] = result.content
    assert isinstance(block, TextContent) and result.is_error == refused, result
    return Body.model_validate_json(block.text)


async def converse(repo: Path, mode: str, version: str) -> None:
    """A read, a write and a refusal."""
    launch = json.loads(Path("plugin/.mcp.json").read_bytes())["mcpServers"]["arkaik"]
    bundle, journal = repo / "docs/arkaik/bundle.json", repo / "docs/arkaik/journal.jsonl"
    async with Client(StdioServerParameters(**launch, cwd=repo), mode=mode) as client:
        assert client.protocol_version == version
        assert "get_node" in [tool.name for tool in (await client.list_tools()).tools]

        read = await call(client, "get_node", {"node_id": "V-wallet"})
        assert read.node["title"] == "Wallet"

        written = await call(client, "update_node", {"node_id": "V-wallet", "patch": {"title": "Purse"}})
        before = bundle.read_bytes(), journal.read_bytes()
        assert b'"title": "Purse"' in before[0]
        assert [json.loads(before[1].splitlines()[-1])] == written.events

        link: dict[str, object] = {"source_id": "V-wallet", "target_id": "DM-ghost", "edge_type": "displays"}
        refusal = await call(client, "add_edge", link, refused=True)
        assert refusal.findings[0]["rule"] == "dangling-edge"
        assert (bundle.read_bytes(), journal.read_bytes()) == before


def main() -> None:
    for mode, version in [("legacy", "2025-11-25"), ("2026-07-28", "2026-07-28")]:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree("fixtures/example", folder, dirs_exist_ok=True)
            asyncio.run(converse(Path(folder), mode, version))
        print(f"ok: the Python client reads, writes and is refused in {version}")


if __name__ == "__main__":
    main()
