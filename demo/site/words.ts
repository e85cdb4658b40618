// Turns a question, and the manual, into the terms that the search compares.
import { stemmer } from 'stemmer';

const FILLERS = new Set(
  `about also am an and any are as at be but by can could do does doesn don each even everything for from get gets go goes going
  has have how if in including is isn it its just keep keeps let make me my myself need no not of off on only or other should so
  some than that the their them then there they this to too up use using ve want way we what when where which while why will with
  without won work works would you your`.split(/\s+/),
);

/** The manual's words for what people call by other names. */
const SYNONYMS: Record<string, string> = {
  invisible:
    'vanish|disappear|missing|blank|nothing (shows|appears|renders)|(not|n.t) (show|appear|render|visible)|can.?t see',
  flicker: 'jitter|flash(es|ing) back|z.?fight|swapp|shimmer|popp|blink',
  'wrong order': 'wrong(ly)? (sort|layer)|on top|always (in front|\\w+ over)|overlap|backwards|upside',
  'cut off': 'clip|chop|crop|slice|sink|half of',
  'fringe halo':
    'bleed|seam|gaps|white (line|edge|border)|(black|dark) (line|edge|border|outline|box)|lines between|artifact',
  'slow fast': 'fps|lag|frame ?rate|stutter|perf|optimi[sz]|speed|draw ?calls|cull|chunk',
  'batch crowd': 'thousands|\\d{4}|\\d+k\\b|lots of|many|army|horde|swarm|instanc',
  'seat furniture': '\\bsit|chair|bench|sofa|couch|\\bbed\\b|sleep',
  surfaces: 'table|desk|shelf|counter|\\bmug|\\bitems? on',
  'name tags': 'label|username|nameplate|\\bhp\\b|health|speech|damage number|floating',
  'player character': '\\bhero|\\bnpc|paper ?doll|equipment|armou?r|clothes',
  'picking click': 'click|\\btap\\b|mouse|cursor|hover|raycast|select',
  outlines: 'border|highlight|stroke',
  'fading hides': 'see.?through|(go|turn|become|make)\\w* .*transparent|translucent|\\broof|canopy',
  silhouettes: 'x.?ray|through walls?|when hidden',
  'hit flashes': 'damage|hurt',
  'shader effects': 'glsl|\\bwind\\b|wobble|recolou?r',
  lights: 'torch|lamp|lantern|night|\\bdark\\b',
  glows: 'additive|\\bmagic|emissive',
  'tilted cameras':
    'angled?\\b|hd.?2d|2\\.5d|octopath|orbit|(rotat|turn).* (camera|view)|camera rotat|fac(e|ing) (the )?camera',
  '3D models': 'gltf|\\bglb\\b|blender|\\b3d\\b',
  'sprite sheets': 'spritesheet|atlas|walk cycle|flip|mirror',
  'packed frames': 'aseprite|texture ?packer|trimmed',
  tiles: 'tile ?map|tileset',
  'render set-ups composer': 'post.?proc|bloom|depth of field|\\bblur\\b|blurs',
  'saving loader': 'seriali[sz]|\\bsave|json',
  'origin feet': 'pivot|anchor|sort(ing)? point',
  'stairs elevation': 'floors?\\b|storey|upstairs|slope|ladder',
  'birds elevation': '\\bfly|projectile',
  'diagonal walls footprint': 'isometric wall|slanted|long wall',
  'skeletal rigs': 'spine|bones?\\b|cut.?out',
  webgpu: 'webgpu\\w|\\bwgsl',
  'memory freed': 'leak|memory',
  react: '\\br3f',
  'quick start first scene': 'get(ting)? started|example|tutorial|hello',
};

export function withSynonyms(question: string): string {
  const meant = Object.entries(SYNONYMS).filter(([, pattern]) => new RegExp(pattern, 'i').test(question));
  return [...meant.map(([words]) => words), question].join(' ');
}

/** Single letters are dropped, so "y sort" has to be one word. */
export const wordsIn = (text: string): string[] =>
  text.replace(/\by[-_ ]sort/gi, 'ysort').match(/[\p{L}\p{N}]{2,}/gu) ?? [];

export const termsOf = (word: string): string | null => (FILLERS.has(word.toLowerCase()) ? null : stemmer(word));
