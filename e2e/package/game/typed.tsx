// Compiled, never run. Each expected error shows that a type has not decayed to `any`.
import { useRef, useState } from 'react';
import { type Camera, Scene, Texture, type Vector3 } from 'three';
import * as main from 'three-sprite-sort';
import {
  SortGroup,
  SortOrigin,
  SpriteBatch,
  SpriteMesh,
  SpriteSort,
  SpriteSorter,
  SpriteSortHelper,
  UsePoint,
  VisualRoot,
} from 'three-sprite-sort/react';
import * as webgpu from 'three-sprite-sort/webgpu';

const map = new Texture();

export function build(camera: Camera): [Scene, main.PickResult | null, Vector3, number] {
  const world = new main.SpriteSorter({ defaults: { updateMode: 'once' }, sortAxis: [0, -1, 0] });
  const sort = new main.SpriteSort({ silhouette: { color: 'red' } });
  sort.sortOffset = [0, 1];
  const batch: webgpu.SpriteBatch = new main.SpriteBatch({ map });
  const copy = new main.SpriteMesh({ map, anchor: [0.5, 0] }).clone();
  copy.flipX = true;
  world.add(copy, batch, new webgpu.SpriteSortLoader().parse(world.toJSON()), new main.SpriteSortHelper(world));
  // @ts-expect-error: no such mode
  sort.updateMode = 'never';
  // @ts-expect-error: read-only
  sort.depthOffset = 1;
  // @ts-expect-error: internal
  sort._values;
  return [new Scene().add(world), world.pick([0, 0], camera), sort.sortOffset, batch.addSprite({ x: 0, y: 0 })];
}

export class Hero extends main.SpriteMesh {
  health = 3;
}

export function World() {
  const [sorter, setSorter] = useState<SpriteSorter | null>(null);
  const [seat, setSeat] = useState<UsePoint | null>(null);
  const batch = useRef<SpriteBatch>(null);
  return (
    <SpriteSorter ref={setSorter} as={webgpu.SpriteSorter} depthScale="auto">
      <SortGroup order="tree" position={[1, 2, 0]}>
        <VisualRoot>
          <SpriteMesh map={map} frame={[0, 0, 16, 16]} color="red" onClick={(event) => event.stopPropagation()} />
          <UsePoint ref={setSeat} point={[0, 4]} />
        </VisualRoot>
        <SortOrigin position-y={2} />
        <SpriteSort host={seat} sortOffset={[0, 1]} />
      </SortGroup>
      <SpriteBatch ref={batch} onClick={({ instanceId = 0 }) => batch.current?.removeSprite(instanceId)} />
      <SpriteSortHelper sorter={sorter} />
      {/* @ts-expect-error: no such mode */}
      <SpriteSort originMode="feet" />
      {/* @ts-expect-error: a ref of another class */}
      <SpriteMesh ref={batch} />
    </SpriteSorter>
  );
}
