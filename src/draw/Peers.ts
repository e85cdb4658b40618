import type { Object3D } from 'three';
import { PEER, PEER_ROLE, ROLE_SHIFT } from '../../shaders/layout.js';
import { NONE } from '../data/growth.js';
import { report } from '../data/problems.js';
import { TexelArray } from '../data/TexelArray.js';
import { LINE, LOOK_SIZE, Row, SHAPE_SIZE, STYLE, TINT } from '../list/DrawList.js';
import { addMeshQuad } from '../list/meshQuad.js';
import { Draw, LEFT, RIGHT, type Sequence } from '../list/Sequence.js';
import { Stencil } from '../list/Stencil.js';

/** One part as another's shader reads it. `role` is one of `PEER_ROLE`. */
export interface Peer {
  place: number;
  role: number;
}

const NO_PEERS: Peer[] = [];

/**
 * A part that fades as one picture with others, or has a line round all of them, looks at their texels in its own
 * shader. So it needs no render target and no pass, and shares a draw with any other sprite. Those others are its *peers*.
 */
export class Peers {
  readonly table = new TexelArray(Float32Array);
  /** By place, the first texel and the number of the peers that were written for it. */
  readonly written = new Map<number, [number, number]>();
  /** By the place of a mesh, the extra place that draws its line. */
  readonly quads = new Map<number, number>();
  private readonly byPlace = new Map<number, Peer[]>();
  private readonly stencil = new Stencil();
  private length = 0;

  constructor(private readonly sequence: Sequence) {}

  of(place: number): Peer[] {
    return this.byPlace.get(place) ?? NO_PEERS;
  }

  /** Finds the peers of every place. */
  find(): void {
    const { sequence } = this;
    const { rows } = sequence.list;
    if (this.byPlace.size + this.written.size === 0 && !(sequence.rowFlags & Row.PEERED)) return;
    for (const map of [this.byPlace, this.written, this.quads]) map.clear();
    this.length = 0;
    // The places of each fader and of each liner, back to front.
    const [faded, lined] = [new Map<number, number[]>(), new Map<number, number[]>()];
    const join = (groups: Map<number, number[]>, key: number, place: number): void => {
      if (key !== NONE && place !== NONE && !groups.get(key)?.push(place)) groups.set(key, [place]);
    };
    for (let place = 0; place < sequence.count; place++) {
      const flags = sequence.flags[place];
      if (!(flags & Row.PEERED) || sequence.draw[place] === Draw.GHOST) continue;
      const row = sequence.row[place];
      if (!(flags & Row.MESH)) join(faded, rows.fader[row], place);
      join(lined, rows.liner[row], flags & Row.MESH ? this.addQuad(place) : place);
    }

    for (const places of faded.values()) {
      this.forOverlaps(places, (back, front) => {
        if (!(sequence.flags[front] & (Row.ADDS | Row.MULTIPLIES))) this.add(back, front, PEER_ROLE.COVERS);
      });
    }
    for (const places of lined.values()) {
      for (const place of places) this.add(place, place, PEER_ROLE.SELF);
      this.forOverlaps(places, (back, front) => {
        this.add(back, front, PEER_ROLE.IN_FRONT);
        this.add(front, back, PEER_ROLE.BEHIND);
      });
    }
  }

  /** Writes a place's peers to the table. `mapOf` gives the map of each in the draw, or `NONE` if it has no room. */
  write(place: number, mapOf: (place: number) => number): void {
    const { sequence, table, stencil } = this;
    const peers = this.of(place);
    const first = this.length;
    table.reserve(first + peers.length * PEER.TEXELS * 4);
    const { data } = table;
    const shapes = sequence.list.rows.shapes.data;
    for (const { place: peer, role } of peers) {
      const map = mapOf(peer);
      if (map === NONE) continue;
      const { toTexels, frame } = stencil.read(sequence, peer);
      const at = this.length;
      const shape = sequence.row[peer] * SHAPE_SIZE;
      for (let i = 0; i < 9; i++) data[at + (i % 3) * 4 + Math.floor(i / 3)] = toTexels.elements[i];
      data[at + PEER.ACROSS * 4 + 3] = (role << ROLE_SHIFT) | map;
      data[at + PEER.UP * 4 + 3] = shapes[shape + TINT + 3];
      data[at + PEER.DIVISOR * 4 + 3] = shapes[shape + STYLE];
      data.set(frame, at + PEER.FRAME * 4);
      this.length += PEER.TEXELS * 4;
    }
    table.touch(first, this.length - first);
    this.written.set(place, [first / 4, (this.length - first) / 4 / PEER.TEXELS]);
  }

  private add(place: number, peer: number, role: number): void {
    if (!this.byPlace.get(place)?.push({ place: peer, role })) this.byPlace.set(place, [{ place: peer, role }]);
  }

  private addQuad(place: number): number {
    const { sequence } = this;
    const { rows } = sequence.list;
    const row = sequence.row[place];
    // The slices of a wall are one mesh.
    if (sequence.placeOf(row) !== place) return NONE;
    const isFlat = sequence.draw[place] === Draw.BLENDED;
    const quad = isFlat ? addMeshQuad(sequence, place, rows.shapes.data[row * SHAPE_SIZE + STYLE + 3]) : NONE;
    if (quad === NONE) {
      report(
        'ignored-option',
        rows.objects[row] as Object3D,
        "its actor's outline, which goes round sprites and quads.",
      );
      return NONE;
    }
    const from = row * LOOK_SIZE + LINE;
    rows.looks.copyWithin(sequence.row[quad] * LOOK_SIZE + LINE, from, from + 4);
    this.quads.set(place, quad);
    return quad;
  }

  /** Calls back with each two of some places that may overlap. A sweep from the left keeps a roof of many tiles cheap. */
  private forOverlaps(places: number[], meet: (back: number, front: number) => void): void {
    const { sequence } = this;
    if (places.length < 2) return;
    for (const place of places) sequence.measure(place);
    const { edges, count, leader } = sequence;
    const rankOf = (place: number): number => (place < count ? place : leader[place]);
    places.sort((a, b) => edges[a * 4 + LEFT] - edges[b * 4 + LEFT] || 0);
    for (const [i, place] of places.entries()) {
      const area = sequence.rectangleOf(place);
      for (let j = i + 1; j < places.length && edges[places[j] * 4 + LEFT] < edges[place * 4 + RIGHT]; j++) {
        if (!sequence.meets(places[j], area)) continue;
        if (rankOf(place) < rankOf(places[j])) meet(place, places[j]);
        else meet(places[j], place);
      }
    }
  }
}
