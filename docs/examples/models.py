"""models.py MODEL.m3 FOLDER: exports an M3 stretched, and saves its points as M2s of two eras."""

import sys
from pathlib import Path

from thaw.m2 import M2, Expansion, FileKey, FileSystem
from thaw.m3 import M3

source, folder = M3.read(sys.argv[1]), Path(sys.argv[2])
fs = FileSystem(output=folder)
mesh = source.mesh()
print([sequence.name for sequence in source.sequences], source.pose().positions.shape)
source.root.bones[0].scale.value[2] *= 2
source.export_gltf(folder / "Tall.glb")

statue = M2.for_version(Expansion.Wotlk)
statue.root.name = "Statue"
statue.root.resize("vertices", len(mesh.positions))["position"] = mesh.positions
statue.root.resize("sequences", 1)[0].duration = 1000
bone = statue.root.bones.append()
bone.translation.time_lists.append([0, 1000])
bone.translation.value_lists.append([[0, 0, 0], [0, 0, 1]])
statue.write(fs, FileKey("Creature/Statue/Statue.m2"))

model = M2.for_version(Expansion.Wotlk)
model.read(fs, FileKey("Creature/Statue/Statue.m2"))
track = model.root.bones[0].translation
for t in range(track.timeline_count()):
    print(track.key_count(t), track.timeline_timestamps(t), track.timeline_values(t))
for issue in model.validate().issues:
    print(issue)
model.convert(Expansion.Legion).write(fs, FileKey("Creature/Statue/Legion.m2"))
