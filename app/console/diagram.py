"""The agents as a diagram, with one run's path through it."""

from dataclasses import dataclass
from itertools import pairwise, product

from app.assistant.traces import Agent, Step

NODE_WIDTH, NODE_HEIGHT = 138, 28
_COLUMN, _ROW = 168, 36
_COLUMNS = (
    (Agent.CONTEXT_MIRROR,),
    (Agent.TOPIC_MEMORY,),
    (Agent.ORCHESTRATOR,),
    (
        Agent.PLAN_COACH,
        Agent.CLARIFIER,
        Agent.DRAFT_SYNTHESIZER,
        Agent.ASSIGNEE_RECOMMENDER,
        Agent.EXECUTOR,
        Agent.INQUIRER,
    ),
    (Agent.REPLY_COMPOSER,),
)
WIDTH = _COLUMN * (len(_COLUMNS) - 1) + NODE_WIDTH
HEIGHT = _ROW * (max(map(len, _COLUMNS)) - 1) + NODE_HEIGHT


@dataclass(frozen=True)
class Node:
    agent: Agent
    x: int
    y: int
    is_lit: bool


@dataclass(frozen=True)
class Edge:
    path: str
    is_lit: bool


@dataclass(frozen=True)
class Diagram:
    nodes: list[Node]
    edges: list[Edge]
    width: int = WIDTH
    height: int = HEIGHT
    node_width: int = NODE_WIDTH
    node_height: int = NODE_HEIGHT


def of(steps: list[Step]) -> Diagram:
    took_part = {step.agent for step in steps}
    columns = [
        [
            Node(agent, across * _COLUMN, _top(len(agents)) + down * _ROW, agent in took_part)
            for down, agent in enumerate(agents)
        ]
        for across, agents in enumerate(_COLUMNS)
    ]
    edges = [_edge(*ends) for left, right in pairwise(columns) for ends in product(left, right)]
    lit_on_top = sorted(edges, key=lambda edge: edge.is_lit)
    return Diagram([node for column in columns for node in column], lit_on_top)


def _top(rows: int) -> int:
    return (HEIGHT - NODE_HEIGHT - _ROW * (rows - 1)) // 2


def _edge(start: Node, end: Node) -> Edge:
    x1, y1 = start.x + NODE_WIDTH, start.y + NODE_HEIGHT // 2
    x2, y2 = end.x, end.y + NODE_HEIGHT // 2
    bend = (x1 + x2) // 2
    return Edge(f"M{x1} {y1}C{bend} {y1} {bend} {y2} {x2} {y2}", start.is_lit and end.is_lit)
