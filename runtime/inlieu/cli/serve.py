"""The command that starts the explorer."""

import socket

import click

from inlieu import Lexicon
from inlieu.cli import display, options


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 for any free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="Any other lets the network in, with no login.",
)
@click.option(
    "--coinco", metavar="PATH", help="The corpus to evaluate on [default: in the source folder]."
)
@options.lexicon
def serve_command(lexicon: Lexicon, port: int, host: str, coinco: str | None) -> None:
    """Open the explorer: a local web page, and a JSON API."""
    import uvicorn

    from inlieu.explorer.app import explorer
    from inlieu.explorer.guard import is_loopback

    lexicon.suggest("a good start", "good")  # a bad bundle fails now, and the first click is quick
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise click.ClickException(
            f"cannot listen on {host}:{port}: {error.strerror}; try --port 0"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # which connections inherit
    address, port = listener.getsockname()[:2]
    app = explorer(lexicon, coinco, is_loopback(address))
    display.note(
        f"The explorer is at http://{f'[{address}]' if ':' in address else address}:{port}/ (Ctrl-C stops it)"
    )
    config = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")
    uvicorn.Server(config).run([listener])
