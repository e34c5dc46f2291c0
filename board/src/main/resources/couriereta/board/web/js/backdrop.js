// What keeps the map readable without tiles: a grid, and each zone's outline and name.

import { el } from './dom.js';

const outlines = L.layerGroup();
const names = L.layerGroup();
let drawn;

/** The grid and the land lie under the tiles, so they also show wherever they fail to load. */
export function addBackdrop(map) {
  const Grid = L.GridLayer.extend({ createTile: () => el('div.grid-tile') });
  new Grid({ zIndex: 0 }).addTo(map);
  for (const pane of ['land', 'zones', 'zone-names']) map.createPane(pane);
  outlines.addTo(map);
  names.addTo(map);
  map.on('zoomend', hideCrowdedNames);
}

export function drawZones(areas) {
  if (drawn === JSON.stringify(areas)) return;
  drawn = JSON.stringify(areas);
  outlines.clearLayers();
  names.clearLayers();
  for (const { zone, centre, outline } of areas) {
    L.polygon(outline, { pane: 'land', className: 'land', interactive: false }).addTo(outlines);
    L.polygon(outline, { pane: 'zones', className: 'zone', interactive: false }).addTo(outlines);
    const icon = L.divIcon({ html: el('span.zone-name', {}, zone), className: 'marker', iconSize: [0, 0] });
    L.marker(centre, { icon, pane: 'zone-names', interactive: false, keyboard: false }).addTo(names);
  }
  hideCrowdedNames();
}

function hideCrowdedNames() {
  const labels = names.getLayers().map((marker) => marker.getElement().firstChild);
  const boxes = labels.map((label) => label.getBoundingClientRect());
  const taken = [];
  labels.forEach((label, index) => {
    const { left, top, right, bottom } = boxes[index];
    const box = L.bounds([left, top], [right, bottom]);
    const crowded = taken.some((other) => other.overlaps(box));
    label.classList.toggle('crowded', crowded);
    if (!crowded) taken.push(box);
  });
}
