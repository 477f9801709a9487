// Times @wowserhq/format's parser: node m2_peer.js NODE_MODULES FOLDER
// Prints {models, ms}: each model under FOLDER that has all its skins, as a list of its files, and
// the best pass over them in memory.
"use strict";
const fs = require("fs");
const path = require("path");

const ROUNDS = 15;
const SKIN_COUNT_AT = 68;
const [modules, folder] = process.argv.slice(2);
const { M2Model, M2SkinProfile } = require(path.resolve(modules, "@wowserhq/format"));

function filesOf(model) {
    const skins = fs.readFileSync(model).readUInt32LE(SKIN_COUNT_AT);
    const skin = (_, number) => model.replace(/\.m2$/, `0${number}.skin`);
    return [model, ...Array.from({ length: skins }, skin)];
}

function modelsUnder(parent) {
    return fs.readdirSync(parent, { withFileTypes: true }).flatMap((entry) => {
        const file = path.join(parent, entry.name);
        return entry.isDirectory() ? modelsUnder(file) : file.endsWith(".m2") ? [file] : [];
    });
}

const models = modelsUnder(folder)
    .map(filesOf)
    .filter((files) => files.every((file) => fs.existsSync(file)));
const loaded = models.map((files) => files.map((file) => new Uint8Array(fs.readFileSync(file))));
let ms = Infinity;
for (let round = 0; round < ROUNDS; round++) {
    const start = process.cpuUsage();
    for (const [contents, ...skins] of loaded) {
        const model = new M2Model().load(contents);
        skins.forEach((skin) => new M2SkinProfile(model).load(skin));
    }
    const { user, system } = process.cpuUsage(start);
    ms = Math.min(ms, (user + system) / 1000);
}
console.log(JSON.stringify({ models, ms }));
