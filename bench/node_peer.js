// The other end of node_peer.h. A peer is started as: node SCRIPT NODE_MODULES FOLDER
"use strict";
const fs = require("fs");
const path = require("path");

const [modules, folder] = process.argv.slice(2);

exports.load = (name) => require(path.resolve(modules, name));

exports.filesLike = (pattern) =>
    fs
        .readdirSync(folder, { recursive: true })
        .filter((name) => pattern.test(name))
        .map((name) => path.join(folder, name));

exports.contentsOf = (file) => new Uint8Array(fs.readFileSync(file));

// Prints the inputs, and then the CPU time of one pass for each line that it is sent.
exports.serve = (inputs, pass) => {
    console.log(JSON.stringify(inputs));
    process.stdin.on("data", () => {
        const start = process.cpuUsage();
        pass();
        const { user, system } = process.cpuUsage(start);
        console.log(JSON.stringify({ ms: (user + system) / 1000 }));
    });
};
