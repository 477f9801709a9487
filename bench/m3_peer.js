// mdx-m3-viewer's parser, on the models that it can read.
"use strict";
const { load, filesLike, contentsOf, serve } = require("./node_peer");

const Model = load("mdx-m3-viewer/dist/cjs/parsers/m3/model").default;

function isReadable(file) {
    try {
        new Model().load(contentsOf(file));
        return true;
    } catch {
        return false;
    }
}

const files = filesLike(/\.m3a?$/i).filter(isReadable);
const loaded = files.map(contentsOf);
serve(files, () => loaded.forEach((contents) => new Model().load(contents)));
