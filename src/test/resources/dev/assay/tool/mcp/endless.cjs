// A server whose every page of tools names a next one.
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const tool = (_, at) => ({ name: `t${id}-${at}`, inputSchema: { type: "object" } });
  const result = method === "initialize"
    ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "endless", version: "1" } }
    : { tools: Array.from({ length: 100 }, tool), nextCursor: `after-${id}` };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});
