"""What every feature stands on: settings, database, clock, errors, outbox, outbound HTTP."""

from pydantic import BaseModel

# There are over 600 models, the libraries' included, and a process uses few. Building each on
# first use spares every start about a second.
BaseModel.model_config["defer_build"] = True
