import { useFrame, useLoader, useThree } from '@react-three/fiber';
import { Activity, Suspense, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { NoColorSpace, TextureLoader } from 'three';
import { SpriteEffect } from 'three-sprite-sort';
import {
  SortGroup,
  SortOrigin,
  SpriteBatch,
  SpriteMesh,
  SpriteSort,
  SpriteSortHelper,
  UsePoint,
  VisualRoot,
} from 'three-sprite-sort/react';
import { createEffect, drawTexture, solidTexture } from '../../test/scenes/index.js';

const BODY = [0, 0, 16, 32];
const COLORS = { red: 0xff0000, green: 0x00ff00, blue: 0x0000ff };

// As they come from a loader, with no colour space.
const MAPS = {
  small: solidTexture(16, 32, 0xc86432),
  wide: drawTexture(32, 32, (x) => (x < 16 ? 0x000000 : 0x3264c8)),
  holed: drawTexture(16, 32, (_, y) => (y < 16 ? 0xffffff : null)),
};
for (const map of Object.values(MAPS)) map.colorSpace = NoColorSpace;

const EFFECTS = { shade: createEffect({ SpriteEffect }, 'shade') };

window.mounts = 0;
window.heard = [];
const listen = (name, stops) => ({
  onClick(event) {
    window.heard.push(event.instanceId === undefined ? name : `${name} ${event.instanceId}`);
    if (stops) event.stopPropagation();
  },
  onPointerMove(event) {
    window.hovered = name;
    event.stopPropagation();
  },
});

/** A 16x32 block with its feet at (x, y), y down. */
function Actor({ name, x, y, sort, root, sprite, map, stops, deaf }) {
  useEffect(() => void window.mounts++, []);
  return (
    <group name={name} position={[x, -y, 0]} {...(deaf ? {} : listen(name, stops))}>
      <VisualRoot {...root}>
        <SpriteMesh map={MAPS[map]} frame={BODY} color={COLORS[name]} {...sprite} effect={EFFECTS[sprite?.effect]} />
      </VisualRoot>
      <SortOrigin />
      <SpriteSort {...sort} />
    </group>
  );
}

const missAll = () => {};

function Batch({ feet, stops, ...props }) {
  const batch = useRef(null);
  const invalidate = useThree((state) => state.invalidate);
  useLayoutEffect(() => {
    batch.current.clearSprites();
    for (const [x, y] of feet) batch.current.addSprite({ x, y: -y, frame: BODY, color: COLORS.green });
    invalidate();
  }, [feet, invalidate]);
  return <SpriteBatch ref={batch} {...listen('batch', stops)} {...props} />;
}

export function Actors({ actors, batch, stops, helper, isDeaf }) {
  const scene = useThree((state) => state.scene);
  const [sorter, setSorter] = useState(null);
  useLayoutEffect(() => setSorter(scene.getObjectByName('world')), [scene]);
  return (
    <>
      {actors.map((actor) => (
        <Actor key={actor.name} stops={stops} {...actor} />
      ))}
      {batch && <Batch feet={batch} stops={stops} {...(isDeaf && { raycast: missAll })} />}
      {helper && sorter && <SpriteSortHelper sorter={sorter} />}
    </>
  );
}

/** A green chair with a blue backrest, and a red guest who stands behind it. */
export function Chair({ seated }) {
  const [seat, setSeat] = useState(null);
  return (
    <>
      <group position={[60, -80, 0]}>
        <VisualRoot>
          <SpriteMesh frame={[0, 0, 32, 32]} color="lime" />
          <UsePoint ref={setSeat} point={[0, 4]}>
            <SpriteMesh frame={[0, 0, 32, 8]} color="blue" />
          </UsePoint>
        </VisualRoot>
        <SpriteSort />
      </group>
      <Actor name="red" x={60} y={76} sort={{ host: seated ? seat : undefined }} />
    </>
  );
}

export function Camp({ group }) {
  return (
    <>
      <SortGroup {...group}>
        <Actor name="red" x={60} y={90} />
      </SortGroup>
      <Actor name="blue" x={64} y={80} />
    </>
  );
}

function Loaded({ url }) {
  return <SpriteMesh map={useLoader(TextureLoader, url)} position={[60, -84, 0]} pixelsPerUnit={1 / 32} />;
}

/** A sprite that suspends until its picture of one pixel has come, in front of an actor that does not wait. */
export function Loading({ url }) {
  return (
    <>
      <Suspense>
        <Loaded url={url} />
      </Suspense>
      <Actor name="blue" x={64} y={80} />
    </>
  );
}

/** Red walks to `y` through its ref, with no help from React. */
export function Walk({ y }) {
  const walker = useRef(null);
  useFrame(() => {
    walker.current.position.y += Math.sign(-y - walker.current.position.y);
  });
  return (
    <>
      <SpriteMesh ref={walker} position={[60, -84, 0]} frame={BODY} color="red" />
      <Actor name="blue" x={64} y={80} />
    </>
  );
}

/** Its batch is filled once, and must still be full after React has run its clean-ups and shown it again. */
export function Paused({ mode }) {
  const filled = useRef(false);
  const fill = (batch) => {
    if (!filled.current) batch.addSprite({ x: 60, y: -84, frame: BODY, color: 'lime' });
    filled.current = true;
  };
  return (
    <>
      <Activity mode={mode}>
        <SpriteBatch ref={fill} />
      </Activity>
      <Actor name="blue" x={64} y={80} />
    </>
  );
}

export function OwnMaterial({ color }) {
  return (
    <SpriteMesh position={[60, -80, 0]} frame={BODY} color="red">
      {color && <meshBasicMaterial color={color} toneMapped={false} />}
    </SpriteMesh>
  );
}

export function Noted() {
  const note = (sprite) => void (sprite && window.heard.push(sprite.frame));
  return <SpriteMesh ref={note} position={[60, -80, 0]} frame={BODY} color="red" />;
}
