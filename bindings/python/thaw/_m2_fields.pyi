# Made by tools/python_stubs.py. A record has only those of its fields that its version has.
from typing import Any

import numpy as np
from numpy.typing import NDArray

from thaw._records import List, Record
from thaw.m2 import Track

class Attachment(Record):
    id: int
    bone: int
    unknown: int
    position: NDArray[np.float32]
    animates: TrackNumbers

class Bone(Record):
    key_bone: int
    flags: int
    parent: int
    submesh: int
    translation: TrackNumbers
    rotation: TrackNumbers
    scale: TrackNumbers
    pivot: NDArray[np.float32]
    name_hash: int

class BoneFile(Record):
    version: int
    bones: NDArray[np.uint16]
    matrices: NDArray[np.float32]

class Bounds(Record):
    min: NDArray[np.float32]
    max: NDArray[np.float32]
    radius: float

class Camera(Record):
    type: int
    field_of_view: float
    far: float
    near: float
    position: TrackVec3Spline
    position_base: NDArray[np.float32]
    target: TrackVec3Spline
    target_base: NDArray[np.float32]
    roll: TrackFloatSpline
    animated_field_of_view: TrackFloatSpline

class Color(Record):
    color: TrackNumbers
    alpha: TrackNumbers

class CurveNumbers(Record):
    times: NDArray[np.uint16]
    values: Any

class Event(Record):
    id: NDArray[np.uint8]
    data: int
    bone: int
    position: NDArray[np.float32]
    fires: TrackEvents

class Flipbook(Record):
    frame: TrackNumbers

class Light(Record):
    type: int
    bone: int
    position: NDArray[np.float32]
    ambient_color: TrackNumbers
    ambient_intensity: TrackNumbers
    diffuse_color: TrackNumbers
    diffuse_intensity: TrackNumbers
    attenuation_start: TrackNumbers
    attenuation_end: TrackNumbers
    visible: TrackNumbers

class Model(Record):
    name: str
    flags: int
    global_loops: NDArray[np.uint32]
    sequences: NDArray[Any]
    sequence_lookup: NDArray[np.int16]
    fallbacks: NDArray[Any]
    bones: List[Bone]
    key_bone_lookup: NDArray[np.int16]
    vertices: NDArray[Any]
    skins: List[Skin]
    colors: List[Color]
    textures: List[Texture]
    weights: List[Weight]
    flipbooks: List[Flipbook]
    uv_transforms: List[UvTransform]
    replaceable_lookup: NDArray[np.int16]
    materials: NDArray[Any]
    bone_lookup: NDArray[np.uint16]
    texture_lookup: NDArray[np.uint16]
    uv_lookup: NDArray[np.int16]
    weight_lookup: NDArray[np.uint16]
    uv_transform_lookup: NDArray[np.int16]
    bounds: Bounds
    collision_bounds: Bounds
    collision_indices: NDArray[np.uint16]
    collision_vertices: NDArray[np.float32]
    collision_normals: NDArray[np.float32]
    attachments: List[Attachment]
    attachment_lookup: NDArray[np.int16]
    events: List[Event]
    lights: List[Light]
    cameras: List[Camera]
    camera_lookup: NDArray[np.int16]
    ribbons: List[Ribbon]
    particles: List[Particle]
    combiners: NDArray[np.uint16]
    bone_files: List[BoneFile]
    lod_skins: List[Skin]
    skin_ids: NDArray[np.uint32]
    texture_ids: NDArray[np.uint32]
    bone_file_ids: NDArray[np.uint32]
    anim_ids: NDArray[Any]
    physics_id: int

class Particle(Record):
    id: int
    flags: int
    position: NDArray[np.float32]
    bone: int
    texture: int
    model_path: str
    child_emitter_path: str
    wide_blend: int
    wide_shape: int
    kind: int
    head_or_tail: int
    priority: int
    rows: int
    columns: int
    speed: TrackNumbers
    speed_variation: TrackNumbers
    vertical_range: TrackNumbers
    horizontal_range: TrackNumbers
    gravity: TrackNumbers
    lifespan: TrackNumbers
    rate: TrackNumbers
    area_length: TrackNumbers
    area_width: TrackNumbers
    z_source: TrackNumbers
    middle: float
    stage_colors: NDArray[np.uint8]
    stage_sizes: NDArray[np.float32]
    stage_cells: NDArray[np.uint16]
    tail_length: float
    twinkle_speed: float
    twinkle_share: float
    twinkle_scale: NDArray[np.float32]
    inherited_speed: float
    drag: float
    spin: float
    tumble: NDArray[np.float32]
    wind: NDArray[np.float32]
    wind_time: float
    follow: NDArray[np.float32]
    spline: NDArray[np.float32]
    enabled: TrackNumbers
    blend: int
    shape: int
    color_index: int
    lifespan_variation: float
    rate_variation: float
    colors: CurveNumbers
    alphas: CurveNumbers
    sizes: CurveNumbers
    size_variation: NDArray[np.float32]
    head_cells: CurveNumbers
    tail_cells: CurveNumbers
    base_spin: float
    base_spin_variation: float
    spin_variation: float
    extra_texture_scales: NDArray[np.int8]
    extra_texture_scrolls: NDArray[np.uint16]

class Ribbon(Record):
    id: int
    bone: int
    position: NDArray[np.float32]
    textures: NDArray[np.uint16]
    materials: NDArray[np.uint16]
    color: TrackNumbers
    alpha: TrackNumbers
    height_above: TrackNumbers
    height_below: TrackNumbers
    edges_per_second: float
    edge_lifetime: float
    gravity: float
    rows: int
    columns: int
    cell: TrackNumbers
    visible: TrackNumbers
    priority: int
    color_index: int
    uv_transform_lookup: int

class Skin(Record):
    vertices: NDArray[np.uint16]
    indices: NDArray[np.uint16]
    bones: NDArray[Any]
    submeshes: NDArray[Any]
    batches: NDArray[Any]
    most_bones: int
    shadow_batches: NDArray[Any]

class Texture(Record):
    type: int
    flags: int
    path: str

class TrackEvents(Track):
    interpolation: int
    global_loop: int
    ranges: NDArray[Any]
    times: NDArray[np.uint32]
    time_lists: List[NDArray[np.uint32]]

class TrackFloatSpline(Track):
    interpolation: int
    global_loop: int
    ranges: NDArray[Any]
    times: NDArray[np.uint32]
    values: NDArray[Any]
    time_lists: List[NDArray[np.uint32]]
    value_lists: List[NDArray[Any]]

class TrackNumbers(Track):
    interpolation: int
    global_loop: int
    ranges: NDArray[Any]
    times: NDArray[np.uint32]
    values: Any
    time_lists: List[NDArray[np.uint32]]
    value_lists: Any

class TrackVec3Spline(Track):
    interpolation: int
    global_loop: int
    ranges: NDArray[Any]
    times: NDArray[np.uint32]
    values: NDArray[Any]
    time_lists: List[NDArray[np.uint32]]
    value_lists: List[NDArray[Any]]

class UvTransform(Record):
    translation: TrackNumbers
    rotation: TrackNumbers
    scale: TrackNumbers

class Weight(Record):
    weight: TrackNumbers
