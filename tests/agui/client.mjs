// Both rounds through @ag-ui/client, which throws on a stream that breaks the protocol.
import { HttpAgent } from "@ag-ui/client";

const { url, token, text, style } = JSON.parse(process.argv[2]);
const connect = (initialMessages) =>
  new HttpAgent({ url, threadId: "t1", initialMessages, headers: { Authorization: `Bearer ${token}` } });

async function run(agent, parameters) {
  const types = [];
  await agent.runAgent(parameters, { onEvent: ({ event }) => void types.push(event.type) });
  return types;
}

let agent = connect([{ id: "m1", role: "user", content: text }]);
const first = await run(agent, {});
const [interrupt] = agent.pendingInterrupts;
const { pending_calls } = agent.state;

let second;
if (style === "resume") {
  const payload = { approved: true };
  second = await run(agent, { resume: [{ interruptId: interrupt.id, status: "resolved", payload }] });
} else {
  // An agent that has seen an interrupt insists on `resume`.
  agent = connect(agent.messages);
  const resume = { decisions: [{ type: "approve" }], pending_calls };
  second = await run(agent, { forwardedProps: { command: { resume } } });
}
console.log(JSON.stringify({ first, second, pending_calls, messages: agent.messages, state: agent.state }));
