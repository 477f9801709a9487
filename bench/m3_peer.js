// Times mdx-m3-viewer's parser: node m3_peer.js NODE_MODULES FOLDER
// Prints {files, ms}: the models under FOLDER that it reads, and its best pass over them in memory.
"use strict";
const fs = require("fs");
const path = require("path");

const ROUNDS = 15;
const [modules, folder] = process.argv.slice(2);
const Model = require(path.resolve(modules, "mdx-m3-viewer/dist/cjs/parsers/m3/model")).default;

function* modelsUnder(parent) {
    for (const entry of fs.readdirSync(parent, { withFileTypes: true })) {
        const file = path.join(parent, entry.name);
        if (entry.isDirectory()) {
            yield* modelsUnder(file);
        } else if (/\.m3a?$/i.test(file)) {
            yield { file, contents: new Uint8Array(fs.readFileSync(file)) };
        }
    }
}

function isReadable({ contents }) {
    try {
        new Model().load(contents);
        return true;
    } catch {
        return false;
    }
}

const models = [...modelsUnder(folder)].filter(isReadable);
let ms = Infinity;
for (let round = 0; round < ROUNDS; round++) {
    const start = process.cpuUsage();
    for (const { contents } of models) {
        new Model().load(contents);
    }
    const { user, system } = process.cpuUsage(start);
    ms = Math.min(ms, (user + system) / 1000);
}
console.log(JSON.stringify({ files: models.map(({ file }) => file), ms }));
