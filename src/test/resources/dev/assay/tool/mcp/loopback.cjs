// Keeps the reference server on loopback, and prints its port and the key of each request.
const { Server } = require("node:http");

const listen = Server.prototype.listen;
Server.prototype.listen = function () {
  this.on("request", (request) => console.log(`key ${request.headers["x-goog-api-key"]}`));
  return listen.call(this, 0, "127.0.0.1", () => console.log(`port ${this.address().port}`));
};
