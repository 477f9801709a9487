// Opens Wrath models with @wowserhq/format, and prints a line of JSON for each: what it counts.
// Usage: node count_with_peer.js PEER_FOLDER MODEL...
"use strict";
const fs = require("fs");

const [folder, ...paths] = process.argv.slice(2);
const { M2Model, M2SkinProfile } = require(`${folder}/dist/cjs/index.js`);
const read = (path) => new Uint8Array(fs.readFileSync(path));
const sum = (list, value) => list.reduce((total, item) => total + value(item), 0);
const keys = (track) => sum(track.sequenceTimes, (times) => times.length);

for (const path of paths) {
  const model = new M2Model().load(read(path));
  const skins = Array.from({ length: model.skinProfileCount }, (_, i) =>
    new M2SkinProfile(model).load(read(path.replace(/\.m2$/, `0${i}.skin`))),
  );
  console.log(
    JSON.stringify({
      vertices: model.vertices.byteLength / 48,
      bones: model.bones.length,
      rotation_keys: sum(model.bones, (bone) => keys(bone.rotationTrack)),
      sequences: model.sequences.length,
      duration: sum(model.sequences, (sequence) => sequence.duration),
      global_loops: model.loops.length,
      textures: model.textures.length,
      materials: model.materials.length,
      colors: model.colors.length,
      weights: model.textureWeights.length,
      uv_transforms: model.textureTransforms.length,
      skins: skins.map((skin) => [skin.vertices.length, skin.indices.length, skin.skinSections.length]),
    }),
  );
}
