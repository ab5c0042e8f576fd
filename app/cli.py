"""The `canmou` command. Each subcommand imports what it needs, so that none waits for the rest."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

if TYPE_CHECKING:
    from app.core.settings import Settings
    from jobs.doctor import Diagnosis

GC_ALLOCATIONS = 20_000
"""At Python's default of 700, collecting garbage takes a tenth of the time that loading does."""
EVALUATIONS = "utterances mode title intent times time dialogues decisions weeks"


class Commands(click.Group):
    """What an operator can put right ends in one line, not in a traceback."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except Exception as error:
            if explanation := _explain(error):
                raise click.ClickException(explanation) from error
            raise


def _explain(error: Exception) -> str | None:
    from sqlalchemy.exc import DatabaseError

    from app.core.errors import Refusal
    from app.core.storage import disk

    if isinstance(error, Refusal):
        return error.message
    if not isinstance(error, OSError | DatabaseError):
        return None
    if disk.is_cause_of(error, _settings()):
        return "The disk is full. Make room on it, then run this again."
    if isinstance(error, DatabaseError):
        return "Cannot use the database: " + str(error.orig).partition("\n")[0]
    return str(error)


@click.group(cls=Commands)
@click.version_option(package_name="canmou")
def main() -> None:
    """Canmou, an assistant for people and teams who work in Feishu.

    Its data lives in CANMOU_HOME, by default the platform's user data folder.
    """
    gc.set_threshold(GC_ALLOCATIONS)


@main.command(context_settings={"show_default": True})
@click.option(
    "--mode",
    type=click.Choice(["all", "api", "worker"]),
    default="all",
    help="api serves and only queues; worker has no HTTP.",
)
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
def serve(mode: str, host: str, port: int) -> None:
    """Run the web app, the workers and the ticker."""
    from jobs import launcher

    launcher.serve(_settings(), launcher.ServeMode(mode), host, port)


@main.command("doctor")
@click.option("--feishu", is_flag=True, help="Try each call on your Feishu tenant instead.")
@click.option("--user", "user_name", metavar="NAME", help="As whom. Default: the operator.")
def examine(feishu: bool, user_name: str | None) -> None:
    """Check this installation, and say how to mend what is wrong. It changes nothing.

    With --feishu it makes a message, an event and a task in Feishu, and deletes them again.
    """
    from jobs import doctor

    if user_name and not feishu:
        raise click.UsageError("--user goes with --feishu.")
    failed = False
    for name, finding in _try_feishu(user_name) if feishu else doctor.examine(_settings()):
        click.echo(f"{finding.level:<4}  {name}: {finding.found}")
        if finding.remedy:
            click.echo(f"      {finding.remedy}")
        failed |= finding.level is doctor.Level.FAIL
    sys.exit(int(failed))


def _try_feishu(user_name: str | None) -> "list[tuple[str, Diagnosis]]":
    """It needs the database for tokens, but must not upgrade it under a running Canmou."""
    from jobs import doctor, feishu_trial

    if failure := doctor.first_database_failure(_settings()):
        return failure
    with _installation():
        return feishu_trial.examine(user_name)


@main.group()
def user() -> None:
    """Manage accounts."""


password_stdin = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input, with no prompt."
)


@user.command()
@click.argument("name")
@click.option("--workspace", help="Created if it is new. Default: the operator's.")
@click.option("--admin", is_flag=True, help="Let them manage the workspace.")
@password_stdin
def add(name: str, workspace: str | None, admin: bool, password_stdin: bool) -> None:
    """Create a user. The first user is the operator."""
    from app.accounts import people

    secret = _read_password(password_stdin)
    with _installation(features=False):
        added = people.add_user(name, secret, workspace_name=workspace, admin=admin)
        click.echo(f"Added {added.display_name} as {added.role}.")


@user.command()
@click.argument("name")
def token(name: str) -> None:
    """Print a new API token."""
    from app.accounts import credentials, people
    from app.accounts.actor import actor_of

    with _installation(features=False):
        click.echo(credentials.issue_token(actor_of(people.find(name)), "canmou user token"))


@user.command()
@click.argument("name")
@password_stdin
def password(name: str, password_stdin: bool) -> None:
    """Reset a password, and sign the user out of every browser."""
    from app.accounts import people

    with _installation(features=False):
        found = people.find(name)
        people.set_password(found, _read_password(password_stdin))
        click.echo(f"Changed the password of {found.display_name}.")


@main.command()
@click.option("--remove", is_flag=True, help="Remove the sample instead.")
@click.option("--locale", type=click.Choice(["zh", "en"]), default="zh", show_default=True)
def demo(remove: bool, locale: Literal["zh", "en"]) -> None:
    """Fill a sample workspace, and print how to sign in to it."""
    from app.core.installation import public_url
    from app.demo import sample

    with _installation():
        if remove:
            click.echo("Removed the sample." if sample.remove_all() else "There is no sample.")
            return
        created = sample.create(locale=locale)
        click.echo(f"The sample is ready. With Canmou running, sign in at {public_url()}/login")
        click.echo(f"Name: {created.user_name}")
        click.echo(f"Password: {created.password}")


@main.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")
def back_up(file: Path, replace: bool) -> None:
    """Write all data and the secret key to FILE. Canmou may keep running."""
    from app.data import backup

    backup.write(_settings(), file, replace=replace)
    click.echo(f"Backed up to {file}. It holds the secret key, so keep it private.")


@main.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace existing data, keeping a copy of it.")
def restore_backup(file: Path, replace: bool) -> None:
    """Bring back a backup, into SQLite or PostgreSQL. Stop Canmou first."""
    from app.data import restore

    kept = restore.restore(_settings(), file, replace=replace)
    click.echo(f"Restored {file}." + (f" The data that it replaced is in {kept}." if kept else ""))


@main.command("reset-secrets")
@click.confirmation_option(
    prompt="Saved credentials that this key does not open must be entered again. Go on?"
)
def reset_secrets() -> None:
    """Go on with a new secret key after the old one is lost. Stop Canmou first."""
    from app.data import restore

    lost = restore.reset_secrets(_settings())
    click.echo("Canmou now uses this key. Take a new backup.")
    for name, count in sorted(lost.items()):
        click.echo(f"Secrets of {name} to enter again: {count}")


@main.command("eval")
@click.argument("kind", type=click.Choice(EVALUATIONS.split()), metavar="KIND")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--connection", metavar="NAME", help="Measure this saved model, not the built-in reader."
)
def evaluate(kind: str, paths: tuple[Path, ...], connection: str | None) -> None:
    """Measure how well messages are read, and print the misses.

    KIND is dialogues, utterances (or mode, title, intent), times (or time) or decisions. PATHS
    are labelled JSON Lines files; with none, Canmou's own samples are used. KIND weeks measures
    the week planner, and needs a file.
    """
    from app.assistant import evaluation
    from app.scheduling.week import evaluation as week_evaluation
    from app.supervisor.reviews import evaluation as review_evaluation

    if kind == "weeks" and (connection or not paths):
        raise click.UsageError("weeks needs a file, and takes no connection.")
    if kind in evaluation.KINDS:
        _play_turns(kind, paths, connection)
        return
    with _installation() if connection else nullcontext():
        model = evaluation.connection_named(connection) if connection else None
        if kind == "weeks":
            lines = week_evaluation.report(paths)
        else:
            lines = review_evaluation.report(paths, model)
        for line in lines:
            click.echo(line)


def _play_turns(kind: str, paths: tuple[Path, ...], connection: str | None) -> None:
    """In an installation of their own, so that nothing is written to the real one."""
    from tempfile import TemporaryDirectory

    from app.assistant import evaluation
    from app.core.settings import Settings
    from app.llm.connections import ConnectionFields

    model = None
    if connection:
        with _installation():
            _actor, saved = evaluation.connection_named(connection)
            model = ConnectionFields(**vars(saved) | {"api_key": saved.key(), "reviews": False})
    with TemporaryDirectory() as home, _installation(Settings.from_env({"CANMOU_HOME": home})):
        for line in evaluation.report(kind, paths, model):
            click.echo(line)


def _settings() -> "Settings":
    from app.core.settings import Settings

    return Settings.from_env()


@contextmanager
def _installation(settings: "Settings | None" = None, *, features: bool = True) -> Iterator[None]:
    """An app context on an up-to-date database. Loading the features takes about a second."""
    import logging

    from app.core import installation, queues
    from app.core.storage.schema import migrate

    if features:
        from app.factory import create_app

        app = create_app(settings)
    else:
        app = installation.create_bare_app(settings)
    # A command may well run while Canmou does not. The ticker queues its work at the next start.
    logging.getLogger(queues.__name__).setLevel(logging.ERROR)
    with app.app_context():
        migrate()
        yield


def _read_password(from_stdin: bool) -> str:
    if from_stdin or not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
