"""The protocol, through pytest-lsp, which holds each message against its schema and the client's capabilities."""

import asyncio
import os
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

pytestmark = [pytest.mark.asyncio, pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning")]

CLIENTS = ["visual-studio-code", "emacs", "neovim@v0.6.1", "neovim@v0.11.0", "one with no capabilities"]
LINE = "    /* 🌊𝒳é */ float2 shift = float2(sway(position.y) * amuont, 0);"


@pytest_lsp.fixture(  # type: ignore[untyped-decorator]
    params=CLIENTS, config=ClientServerConfig(server_command=[os.environ["STITCHFX"], "lsp", "--stdio"])
)
async def client(request: pytest.FixtureRequest, lsp_client: LanguageClient, project: Path) -> AsyncIterator[None]:
    capabilities = types.ClientCapabilities() if " " in request.param else client_capabilities(request.param)
    lsp_client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda _: None)
    await lsp_client.initialize_session(types.InitializeParams(capabilities, root_uri=project.as_uri()))
    yield
    await lsp_client.shutdown_session()


def position(client: LanguageClient, before: str) -> types.Position:
    """In the line that has characters outside the Basic Multilingual Plane."""
    offered = client.capabilities and client.capabilities.general and client.capabilities.general.position_encodings
    start = LINE[: LINE.index(before)]
    return types.Position(7, len(start.encode()) if "utf-8" in (offered or []) else len(start.encode("utf-16-le")) // 2)


async def test_every_request_is_answered_in_the_clients_terms(client: LanguageClient, project: Path) -> None:
    path = project / "Shaders/wave.metal"
    lines, uri = path.read_text().split("\n"), path.as_uri()
    document = types.TextDocumentIdentifier(uri)
    lines[7] = LINE
    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "metal", 1, "\r\n".join(lines)))
    )
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    (diagnostic,) = client.diagnostics[uri]
    typo = types.Range(position(client, "amuont"), position(client, ", 0"))
    assert (diagnostic.range, diagnostic.code, diagnostic.source) == (typo, "compile", "stitchfx")

    context = types.CodeActionContext([diagnostic], only=[types.CodeActionKind.QuickFix])
    actions: Any = await client.text_document_code_action_async(types.CodeActionParams(document, typo, context))
    abilities = client.capabilities and client.capabilities.text_document
    takes_edits = abilities and abilities.code_action and abilities.code_action.code_action_literal_support
    assert [action.title for action in actions] == (["Change 'amuont' to 'amount'"] if takes_edits else [])

    text = "\r\n".join(lines).replace("amuont", "amount")
    change = types.TextDocumentContentChangeWholeDocument(text)
    client.text_document_did_change(
        types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(2, uri), [change])
    )
    hover: Any = await client.text_document_hover_async(types.HoverParams(document, typo.start))
    assert hover.range == typo and "float amount" in hover.contents.value

    found: Any = await client.text_document_completion_async(types.CompletionParams(document, position(client, "uont")))
    (item,) = (item for item in found.items if item.label == "amount")
    assert item.text_edit.range == types.Range(typo.start, position(client, "uont"))
    found = await client.text_document_signature_help_async(
        types.SignatureHelpParams(document, position(client, "position"))
    )
    assert found.signatures[0].label == "sway(float along) -> float"
    found = await client.text_document_definition_async(types.DefinitionParams(document, position(client, "sway")))
    assert found.uri == (project / "Shaders/shared.h").as_uri()
    found = await client.text_document_references_async(
        types.ReferenceParams(types.ReferenceContext(False), document, typo.start)
    )
    assert [one.range for one in found if one.uri == uri] == [typo]
    found = await client.text_document_code_lens_async(types.CodeLensParams(document))
    assert [lens.range.start.line for lens in found] == [6]
    assert not await client.text_document_inlay_hint_async(types.InlayHintParams(document, typo))

    found = await client.text_document_rename_async(types.RenameParams(document, typo.start, "depth"))
    edits = found.changes or {change.text_document.uri: change.edits for change in found.document_changes}
    assert edits[uri][1].range == typo and len(edits[(project / "catalog.json").as_uri()]) == 1
    with pytest.raises(JsonRpcException, match="Metal's own"):
        await client.text_document_rename_async(types.RenameParams(document, position(client, "float2(sw"), "pair"))

    preview = types.ExecuteCommandParams("stitchfx.preview", [uri, "wave"])
    address = await client.workspace_execute_command_async(preview)
    assert isinstance(address, str) and address.startswith("http://127.0.0.1:") and address.endswith("#/effect/wave")
    await asyncio.sleep(0)
    assert address in str([client.shown_documents, client.messages])
