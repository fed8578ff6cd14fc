// An editor, on the official SDK. It takes a plan as JSON, and prints what happens, one object a line.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";

const plan = JSON.parse(process.argv[2]);
const print = (event) => console.log(JSON.stringify(event));
const agent = spawn(plan.command[0], plan.command.slice(1), { stdio: ["pipe", "pipe", "inherit"] });
const exited = once(agent, "exit");
const { session } = acp.methods.agent;
let cancel = () => {};

await acp
  .client({ name: "test" })
  .onNotification(acp.methods.client.session.update, ({ params }) => {
    print(params.update);
    if (params.update.title?.includes("sleep")) cancel();
  })
  .onRequest(acp.methods.client.session.requestPermission, ({ params }) => {
    print({ asked: params.toolCall });
    const kind = plan.answers.shift();
    const { optionId } = params.options.find((option) => option.kind === kind);
    return { outcome: { outcome: "selected", optionId } };
  })
  .connectWith(acp.ndJsonStream(Writable.toWeb(agent.stdin), Readable.toWeb(agent.stdout)), async (peer) => {
    print(await peer.request(acp.methods.agent.initialize, { protocolVersion: acp.PROTOCOL_VERSION }));
    const opened = await peer.request(session.new, { cwd: plan.cwd, mcpServers: plan.servers });
    const { sessionId } = opened;
    print(opened);
    cancel = () => peer.notify(session.cancel, { sessionId });
    for (const step of plan.steps) {
      const prompt = typeof step === "string" ? [{ type: "text", text: step }] : step;
      const asking = step.modeId
        ? peer.request(session.setMode, { sessionId, ...step })
        : peer.request(session.prompt, { sessionId, prompt });
      print(await asking.catch((error) => ({ error: error.message })));
    }
  });
agent.stdin.end();
print({ exit: (await exited)[0] });
