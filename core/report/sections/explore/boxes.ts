import { boxMarks, jittered, splitByCode } from '../../../blocks/marks/boxes';
import { movedMark, turnedMark } from '../../../blocks/marks/moved';
import { thinningNote } from '../../../blocks/marks/points';
import { quantiles } from '../../../numeric/quantiles';
import type { Placed } from '../../../project/explore/layout';
import { MOST_CATEGORIES } from '../../../project/explore/settings';
import { groupsOf, oneGroup } from '../../../table/explore/groups';
import { displayName } from '../../../table/names';
import type { Column } from '../../../table/table';
import {
  dodge,
  type Frame,
  groupAxis,
  layered,
  layerPoints,
  measureOf,
  type Plot,
  spanOfGroups,
} from './plot';

const MOST_DRAWN = 1500;

/** Boxes lie on their side when the number is on x. */
export function boxes(frame: Frame, placed: Placed, by: Column | undefined, isTurned: boolean): Plot {
  const { rows, colours } = frame;
  const groups = by ? groupsOf(by, rows, MOST_CATEGORIES) : oneGroup(rows.length);
  const count = groups.labels.length;
  const { name, axis, values, text } = measureOf(placed, rows);
  // Colours that only repeat the groups have nothing to stand beside.
  const isDodged = colours.codes.some((code, i) => code !== groups.codes[i]);
  const marks = layered(frame, (layer) => {
    const { offset, room } = isDodged ? dodge(frame, layer.colour) : { offset: 0, room: 0.8 };
    const codes = layer.pick(groups.codes);
    const own = layer.pick(values);
    const spread = jittered(codes, 0.45 * room).map((x) => x + offset);
    const place = (x: number): number => Math.round(x) + offset + (x - Math.round(x)) * 1.5 * room;
    const drawn = boxMarks(splitByCode(own, codes, count))
      .map((mark) => ({ ...movedMark(mark, 'x', place), muted: false, series: layer.series }))
      .map((mark) => (isTurned ? turnedMark(mark) : mark));
    const [x, y] = isTurned ? [own, spread] : [spread, own];
    return [...drawn, layerPoints(frame, layer, x, y, MOST_DRAWN)];
  });
  const medians = splitByCode(values, groups.codes, count).map((part) => quantiles(part, [0.5])[0]);
  const [x, y] = isTurned ? [axis, groupAxis(by, groups)] : [groupAxis(by, groups), axis];
  return {
    title: by ? `${name} by ${displayName(by)}` : `Box plot of ${name}`,
    x,
    y,
    marks,
    opening: spanOfGroups(`The median of ${name}`, groups, medians, text),
    notes: [
      'A box holds the middle half and marks the median. Whiskers reach the last value within 1.5 box lengths.',
      groups.note,
      thinningNote(rows.length, MOST_DRAWN),
    ],
  };
}
