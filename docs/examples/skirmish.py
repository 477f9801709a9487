import thaw

demo = thaw.Map()  # or thaw.Map("AbyssalReefLE.SC2Map", data="path/to/game/data")
print(demo.name, demo.playable, demo.grid("pathing").shape)
print("A Marine's life:", demo.catalog.get("Unit", "Marine", "LifeMax"))

with thaw.World(demo, seed=1, script=False) as world:
    marines = world.spawn("Marine", owner=3, x=40, y=30, count=5)
    world.order(marines, "attack", at=(62, 36))
    world.step(16 * 5)
    units = world.observe()
    print("Marines at x =", units["x"][units["owner"] == 3].mean())
