from pydantic import BaseModel, Field

from app.accounts.access import current_actor
from app.core.api import Api
from app.core.shapes import Instant
from app.supervisor import switch
from app.supervisor.graph import cytoscape, pictures
from app.supervisor.graph.cytoscape import Elements
from app.supervisor.graph.queries import MOST_COUNTED
from app.supervisor.graph.state import Asked, View

api = Api("story")


class Folded(BaseModel):
    earlier_events: int = Field(description=f"Counted up to {MOST_COUNTED}. Reach them with `to`")
    entities: int = Field(description="Those that did not fit. Reach them with `story`")


class Graph(BaseModel):
    elements: Elements
    as_of: Instant | None
    known_at: Instant | None
    folded: Folded


@api.operation("GET", "/story/graph")
def graph(query: Asked) -> Graph:
    """The story graph in Cytoscape's form, with positions."""
    actor = current_actor()
    switch.require_on(actor)
    # `query` documents the parameters, but holds only the first of a repeated one.
    view = View.from_request(actor)
    picture = pictures.of(view, pictures.API)
    left_out = picture.shown.things.keys() - picture.layout.nodes.keys()
    return Graph(
        elements=cytoscape.of(picture),
        as_of=view.cut.as_of,
        known_at=view.asked.known_at,
        folded=Folded(earlier_events=picture.shown.earlier, entities=len(left_out)),
    )
