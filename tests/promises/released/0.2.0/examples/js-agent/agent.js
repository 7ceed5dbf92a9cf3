// An agent, for `proactive up --without agent`. After `npm install`:
//   NATS_SERVER=… NATS_TOKEN=… node agent.js      (`proactive status` prints both)
// After three searches it offers to keep them in a note. It forgets them when it restarts.

import { jetstream, jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";

const { NATS_SERVER: servers, NATS_TOKEN: token } = process.env;
const user = process.argv[2] ?? "me";
if (!servers) {
  console.error("Set NATS_SERVER and NATS_TOKEN, as `proactive status` prints them.");
  process.exit(2);
}

let searches = [];
let quietUntil = 0;

/** The kind and the fields of what to send, if anything. */
function answer(kind, message) {
  if (kind === "activity" && typeof message.query === "string" && message.query) {
    if (Date.parse(message.time) >= quietUntil) searches.push(message);
    if (searches.length === 3) return ["proposal", proposal()];
  } else if (kind === "control" && message.action === "pause") {
    quietUntil = message.until ? Date.parse(message.until) : Infinity;
  } else if (kind === "control" && message.action === "resume") {
    quietUntil = 0;
  } else if (kind === "control" && message.action === "now") {
    if (searches.length) return ["proposal", { ...proposal(), requested: true }];
    return ["decision", { code: "nothing_to_offer", reason: "You have not searched." }];
  }
}

function proposal() {
  const context = searches;
  searches = [];
  const text = context.map(({ query }) => `- ${query}`).join("\n");
  // By characters: half of an emoji is not valid text.
  const subject = [...context.at(-1).query].slice(0, 80).join("");
  const offer = {
    kind: "search_note",
    title: `Keep your searches on “${subject}” in a note`,
    plan: [{ tool: "save_note", args: { title: "Searches", text } }],
  };
  return { offers: [offer], context, proposer: "js-agent", p_need: 0.8 };
}

// This client drops a token that is in the URL, and the bus then refuses it.
const bus = await connect({ servers, token, maxReconnectAttempts: -1 });
const js = jetstream(bus);
const stream = `proactive_${user}`;
// One consumer for every kind keeps a pause in order with the activity around it.
await (await jetstreamManager(bus)).consumers.add(stream, {
  durable_name: "js-agent",
  filter_subject: `proactive.*.${user}`,
  deliver_policy: "new",
  ack_policy: "explicit",
});
const consumer = await js.consumers.get(stream, "js-agent");

for await (const raw of await consumer.consume()) {
  let message, reply;
  try {
    message = { time: raw.timestamp, ...raw.json() };
    reply = answer(raw.subject.split(".")[1], message);
  } catch {
    console.error(`Skipping a malformed message on ${raw.subject}`);
  }
  if (reply) {
    const [kind, fields] = reply;
    // The same id if the input is delivered again, so that the bus drops the copy.
    const id = `js-agent-${raw.seq}`;
    const body = JSON.stringify({ ...fields, id, cause: message.id, time: message.time });
    await js.publish(`proactive.${kind}.${user}`, body, { msgID: id });
  }
  raw.ack();
}
