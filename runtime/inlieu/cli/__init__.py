"""The `inlieu` command. Its subcommands are thin, and are imported only when they are run."""

import gc
import os
import signal
import sys
import warnings
from functools import cache
from importlib import import_module
from typing import Any

import click

from inlieu import __version__
from inlieu.errors import InlieuError

# name -> module, and the extra that it needs
COMMANDS = {
    **dict.fromkeys(["suggest", "rank", "disambiguate", "senses"], ("inlieu.cli.query", "")),
    **dict.fromkeys(["synonyms", "batch", "augment"], ("inlieu.cli.streams", "")),
    "eval": ("inlieu.cli.evaluate", ""),
    **dict.fromkeys(["build", "fetch"], ("inlieu_builder.cli", "build")),
    **dict.fromkeys(["thesaurus", "predominant"], ("inlieu_builder.corpus.cli", "corpus")),
    "serve": ("inlieu.cli.serve", "serve"),
    **dict.fromkeys(["info", "verify", "install", "pack"], ("inlieu.cli.bundles", "")),
}
_NEEDS = dict.fromkeys(["distributed", "duckdb", "pyarrow", "spacy"], "corpus")  # in any command


class Misuse(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return getattr(import_module(COMMANDS[cmd_name][0]), f"{cmd_name}_command")

    def invoke(self, ctx: click.Context) -> Any:
        """A user's mistake is one line on standard error."""
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            command = (error.ctx or ctx).command_path
            raise Misuse(f"{error.format_message()} See `{command} --help`.") from None
        except InlieuError as error:
            raise click.ClickException(" ".join(str(error).splitlines())) from None
        except ModuleNotFoundError as error:
            extra = _NEEDS.get(error.name or "") or COMMANDS[ctx.invoked_subcommand or ""][1]
            extra = extra or (
                "encoder" if error.name in ("onnxruntime", "tokenizers") else "corpus"
            )
            raise click.ClickException(
                f"this needs {error.name}, from the `{extra}` extra: in inlieu's folder, "
                f'run pip install ".[{extra}]"'
            ) from None
        except KeyboardInterrupt:
            ctx.exit(130)
        except BrokenPipeError:
            _drop_output()
            ctx.exit(141)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from None
        except RuntimeError as error:
            from concurrent.futures import BrokenExecutor  # slow to import

            if not isinstance(error, BrokenExecutor):
                raise
            raise click.ClickException(
                "a worker process was killed, perhaps for lack of memory; try fewer --jobs"
            ) from None


def _drop_output() -> None:
    """So that the flush at exit neither fails nor waits for a reader."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _unwind(number: int, frame: object) -> None:
    """End as a signal asks, but by an exception, so that files half written are removed."""
    signal.signal(number, signal.SIG_DFL)
    _drop_output()
    raise SystemExit(128 + number)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="inlieu")
def commands() -> None:
    """The right other word for a word in its sentence."""


def main() -> None:
    # Numpy's pool of BLAS threads takes longer to start than a query takes to answer.
    if sys.argv[1:2] != ["build"]:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The same bytes on every system: Windows would double the CR of a line break in a cell.
    output: Any = sys.stdout
    output.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    for number in signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM):
        if signal.getsignal(number) == signal.SIG_DFL:  # and not ignored, as under nohup
            signal.signal(number, _unwind)
    once = cache(lambda message: click.echo(message, err=True))
    warnings.showwarning = lambda message, *_, **__: once(str(message))
    try:
        commands(prog_name="inlieu")
    finally:
        gc.freeze()  # spares the exit a last collection of all that the caches hold
