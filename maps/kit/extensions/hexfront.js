// Hexfront's extension for Tiled: a brush for hexes, and the problems of F6 in the Issues view.
// `hexfront edit` opens no project in which this file has been changed.

(function (folder) {
    "use strict";

    // F6 writes the report into this folder. Tiled then loads the extension again, and that is the
    // only thing that takes a script's old issues away.
    const REPORT = folder + "/.problems.json";
    const FRESH_FOR_SECONDS = 30;

    function showProblems() {
        if (!File.exists(REPORT))
            return;
        const file = new TextFile(REPORT, TextFile.ReadOnly);
        const report = JSON.parse(file.readAll());
        file.close();
        if (Math.abs(Date.now() / 1000 - report.time) > FRESH_FOR_SECONDS)
            return;
        for (const problem of report.problems) {
            const tell = problem.level === "error" ? tiled.error : tiled.warn;
            tell(problem.message, () => goTo(tiled.open(problem.file), problem));
        }
    }

    function goTo(map, problem) {
        if (!map || !map.isTileMap)
            return;
        const object = findObject(map, problem.object);
        if (object) {
            map.currentLayer = object.layer;
            map.selectedObjects = [object];
        }
        if (problem.at) {
            const point = centre(map, { x: problem.at[0], y: problem.at[1] });
            tiled.mapEditor.currentMapView.centerOn(point.x, point.y);
        } else if (!object) {
            tiled.trigger("MapProperties");
        }
    }

    function findObject(group, id) {
        for (const layer of group.layers) {
            const objects = layer.isObjectLayer ? layer.objects : [];
            const found = layer.isGroupLayer ? findObject(layer, id) : objects.find(o => o.id === id);
            if (found)
                return found;
        }
        return null;
    }

    function centre(map, hex) {
        const corner = map.tileToScreen(hex.x, hex.y);
        return { x: corner.x + map.tileWidth / 2, y: corner.y + map.tileHeight / 2 };
    }

    function cube(map, hex) {
        const flat = map.staggerAxis === TileMap.StaggerX;
        const along = flat ? hex.x : hex.y, across = flat ? hex.y : hex.x;
        const shift = map.staggerIndex === TileMap.StaggerEven ? 1 : 0;
        return { a: along, b: across - Math.floor((along + shift) / 2) };
    }

    function distance(map, one, other) {
        const p = cube(map, one), q = cube(map, other), a = p.a - q.a, b = p.b - q.b;
        return Math.max(Math.abs(a), Math.abs(b), Math.abs(a + b));
    }

    function within(map, middle, radius) {
        const hexes = [];
        for (let y = middle.y - radius; y <= middle.y + radius; y++)
            for (let x = middle.x - radius; x <= middle.x + radius; x++)
                if (distance(map, middle, { x, y }) <= radius)
                    hexes.push({ x, y });
        return hexes;
    }

    // Each hex touches the one before, however fast the mouse has moved.
    function line(map, start, end) {
        const goal = centre(map, end), hexes = [];
        const away = hex => Math.hypot(centre(map, hex).x - goal.x, centre(map, hex).y - goal.y);
        for (let hex = start; distance(map, hex, end) > 0; hexes.push(hex))
            hex = within(map, hex, 1).reduce((best, next) => away(next) < away(best) ? next : best);
        return hexes;
    }

    function terrainOf(tile) {
        return tile ? String(tile.property("terrain") || "").trim().toLowerCase() : "";
    }

    function crossing(tile, under) {
        const over = { road: ["river", "bridge"], river: ["road", "bridge"] }[terrainOf(tile)];
        const crosses = over && over.indexOf(terrainOf(under)) >= 0;
        return crosses && tile.tileset.tiles.find(each => terrainOf(each) === "bridge") || tile;
    }

    // Decoration that is painted into the terrain's layer would take the ground away.
    function layerFor(map, tile) {
        const names = terrainOf(tile) ? ["Decoration", "Terrain"] : ["Terrain", "Decoration"];
        const current = map.currentLayer;
        const fits = current && current.isTileLayer && current.name !== names[0];
        return !fits && map.layers.find(layer => layer.name === names[1]) || current;
    }

    function stamp(tool, hexes) {
        const map = tool.map, stamped = new TileMap();
        const tiles = tiled.mapEditor.tilesetsView.selectedTiles;
        const ground = tiles.length && layerFor(map, tiles[0]);
        if (!ground || !ground.isTileLayer || ground.locked)
            return stamped;
        const layer = new TileLayer(ground.name), edit = layer.edit();
        for (const hex of hexes) {
            const inside = hex.x >= 0 && hex.y >= 0 && hex.x < map.width && hex.y < map.height;
            const tile = tiles[Math.floor(Math.random() * tiles.length)];
            if (inside || map.infinite)
                edit.setTile(hex.x, hex.y, crossing(tile, ground.tileAt(hex.x, hex.y)));
        }
        edit.apply();
        stamped.addLayer(layer);
        return stamped;
    }

    const SIZES = 3;
    let radius = 0, last = null;

    function paint(tool, joined) {
        const here = { x: tool.tilePosition.x, y: tool.tilePosition.y };
        const tiles = tiled.mapEditor.tilesetsView.selectedTiles;
        if (tiles.length)
            tool.map.currentLayer = layerFor(tool.map, tiles[0]);
        const path = joined ? line(tool.map, last, here) : [here];
        const hexes = [].concat(...path.map(hex => within(tool.map, hex, radius)));
        tool.map.merge(stamp(tool, hexes), joined);
        last = here;
    }

    function hover(tool) {
        tool.preview = stamp(tool, within(tool.map, tool.tilePosition, radius));
        tool.statusInfo = `${tool.tilePosition.x}, ${tool.tilePosition.y}: a right click changes the size`;
    }

    tiled.registerTool("HexfrontBrush", {
        name: "Hex Brush",
        icon: "brush.png",
        usesSelectedTiles: true,
        mousePressed(button) {
            if (button === Qt.LeftButton)
                paint(this, false);
            else if (button === Qt.RightButton)
                radius = (radius + 1) % SIZES;
            hover(this);
        },
        mouseReleased() {
            last = null;
        },
        tilePositionChanged() {
            if (last)
                paint(this, true);
            hover(this);
        },
    });

    showProblems();
})(FileInfo.path(__filename));
