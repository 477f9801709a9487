// @wowserhq/format's parser, on each model that has all its skins. An input is a model's files.
"use strict";
const fs = require("fs");
const { load, filesLike, contentsOf, serve } = require("./node_peer");

const SKIN_COUNT_AT = 68;
const { M2Model, M2SkinProfile } = load("@wowserhq/format");

function filesOf(model) {
    const skins = fs.readFileSync(model).readUInt32LE(SKIN_COUNT_AT);
    const skin = (_, number) => model.replace(/\.m2$/, `0${number}.skin`);
    return [model, ...Array.from({ length: skins }, skin)];
}

const models = filesLike(/\.m2$/)
    .map(filesOf)
    .filter((files) => files.every((file) => fs.existsSync(file)));
const loaded = models.map((files) => files.map(contentsOf));
serve(models, () => {
    for (const [contents, ...skins] of loaded) {
        const model = new M2Model().load(contents);
        skins.forEach((skin) => new M2SkinProfile(model).load(skin));
    }
});
