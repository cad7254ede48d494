import { expect, test } from 'vitest';
import { encodedList } from '../../electron/engine/text-lists';
import { series } from '../support/data';

test('a list that is encoded from an earlier one is still its own JSON', () => {
  let list = series(9_000, (i) => `"é${i}\\ \u{1F600}`);
  let encoded = encodedList(list, []);
  for (const edit of [
    (texts) => texts,
    (texts) => texts.toSpliced(4_000, 0, 'new').toSpliced(7, 1),
    (texts) => texts.slice(1, -1),
    (texts) => [...texts, 'last', ...texts],
    (texts) => texts.with(2_500, ''),
    (texts) => texts.toReversed(),
  ]) {
    list = edit(list);
    encoded = encodedList(list, [encoded]);
    expect(new TextDecoder().decode(encoded.bytes)).toBe(JSON.stringify(list));
  }
});
