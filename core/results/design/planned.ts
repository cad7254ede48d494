import { type Block, noticeBlocks, sentence } from '../../blocks/block';
import { textColumn } from '../../blocks/columns';
import { aliasStructure, bitsOf } from '../../design/aliases';
import { type Fraction, fractionsFor } from '../../design/experiment/fractions';
import { compositeFractions, type Layout, layOut } from '../../design/experiment/layouts';
import { checkedRequest, type DesignRequest, isNumeric } from '../../design/experiment/request';
import { naturalValue, runTable } from '../../design/experiment/run-table';
import { attempt, InputError } from '../../notice/notice';
import { counted, listText } from '../../notice/phrases';
import { indices } from '../../numeric/sums';
import { cellText } from '../../table/cell-text';
import { columnNamed } from '../../table/table';
import { aliasTable, resolutionMeaning, resolutionName } from './aliases';

const fractionLabel = ({ runs, columns, resolution }: Fraction): string =>
  resolution === Infinity
    ? `${runs} runs: full factorial`
    : `${runs} runs: 1/${2 ** columns.length / runs} fraction, resolution ${resolutionName(resolution)}`;

function blocksText({ kind, factors, replicates }: DesignRequest, layout: Layout): string {
  const { blocks, split, confounded = [], areSquaresClear } = layout;
  if (blocks.length === 1) return '';
  if (split === 1)
    return ` Each block holds ${counted(replicates / blocks.length, 'whole replicate')}, so the blocks are confounded with no effect.`;
  if (kind === 'two-level') {
    const effects = confounded.map((mask) =>
      bitsOf(mask)
        .map((k) => factors[k].name)
        .join(' × '),
    );
    return ` The blocks are confounded with ${listText(effects)}, which cannot then be estimated.`;
  }
  const axial = kind === 'composite' ? ' The axial points have a block of their own.' : '';
  return `${axial} The blocks are ${areSquaresClear ? 'confounded with no term of a second-order model' : 'partly confounded with the squares, which can still be estimated'}.`;
}

function axialBlocks({ factors }: DesignRequest, { distance }: Layout): Block[] {
  if (!distance || distance === 1) return [];
  const reaches = factors.filter(isNumeric).map(({ name, levels }) => ({
    name,
    low: levels[0],
    from: naturalValue(levels, -distance),
    to: naturalValue(levels, distance),
  }));
  const negative = reaches.filter(({ low, from }) => low >= 0 && from < 0).map(({ name }) => name);
  const message = `The axial points take ${listText(negative)} below 0. If that cannot be set, narrow the range or choose Face-centred.`;
  return [
    sentence(
      `The axial points are at ±${Number(distance.toFixed(3))} in coded units: ${listText(
        reaches.map(({ name, from, to }) => `${name} from ${from} to ${to}`.replaceAll(' -', ' −')),
        Infinity,
      )}.`,
    ),
    ...noticeBlocks(negative.length ? [{ code: 'axial-below-zero', message }] : []),
  ];
}

function fractionBlocks({ factors }: DesignRequest, { fraction, blocks }: Layout): Block[] {
  if (!fraction) return [];
  if (fraction.resolution === Infinity) return [sentence('No effect is aliased with another.')];
  const names = factors.map(({ name }) => name);
  const corners = blocks.flat().filter((point) => point.every(Boolean));
  const runs = corners.map((point) => point.reduce((mask, sign, k) => mask | (Number(sign < 0) << k), 0));
  const structure = aliasStructure({ names, runs: [...new Set(runs)] });
  return [
    sentence(
      { strong: `Resolution ${resolutionName(fraction.resolution)}` },
      `. ${resolutionMeaning(fraction.resolution)}`,
    ),
    ...(structure ? [aliasTable(structure, names)] : []),
  ];
}

/** What a design would be, before it is made. Throws InputError if it cannot be. */
export function plannedBlocks(asked: DesignRequest): Block[] {
  const request = checkedRequest(asked);
  const layout = layOut(request);
  const { blocks, centreRuns } = layout;
  return [
    sentence(
      { strong: counted(blocks.flat().length, 'run') },
      blocks.length > 1 ? ` in ${blocks.length} blocks` : '',
      centreRuns ? `, including ${counted(centreRuns, 'centre point')}.` : '.',
      blocksText(request, layout),
    ),
    ...axialBlocks(request, layout),
    ...fractionBlocks(request, layout),
  ];
}

const MOST_PREVIEWED_RUNS = 32;

/** The first runs, in the order in which they would be made. */
function runsBlock(asked: DesignRequest): Block {
  const { table } = runTable(asked);
  const factors = checkedRequest(asked).factors.map(({ name }) => columnNamed(table, name));
  const rows = indices(Math.min(table.rowCount, MOST_PREVIEWED_RUNS)).map((row) => ({
    run: String(row + 1),
    ...Object.fromEntries(factors.map((column, k) => [`factor_${k}`, cellText(column, row)])),
  }));
  return {
    type: 'table',
    id: 'runs',
    title: rows.length < table.rowCount ? `The first ${rows.length} runs` : 'The runs',
    columns: [textColumn('run', 'Run'), ...factors.map(({ name }, k) => textColumn(`factor_${k}`, name))],
    rows,
  };
}

export interface DesignPreview {
  /** The sizes of the two-level part that are on offer, and the one in force. */
  sizes: { value: number; label: string }[];
  corners?: number;
  blocks: Block[];
  /** Why there is no such design. */
  problem?: string;
}

/** A size that is not on offer gives way to the full factorial while that is small, and then to the fewest runs that keep main effects clear. */
export function designPreview(request: DesignRequest): DesignPreview {
  const { kind, factors } = request;
  const surfaces = kind === 'composite' ? compositeFractions(factors.filter(isNumeric).length) : [];
  const fractions = kind === 'two-level' ? fractionsFor(factors.length) : surfaces;
  const corners = (
    fractions.find(({ runs }) => runs === request.corners) ??
    fractions.find(({ runs, resolution }) => runs >= 16 && resolution >= 4) ??
    fractions.at(-1)
  )?.runs;
  const sizes = fractions.map((fraction) => ({ value: fraction.runs, label: fractionLabel(fraction) }));
  const blocks = attempt(() => [
    ...plannedBlocks({ ...request, corners }),
    runsBlock({ ...request, corners }),
  ]);
  return blocks instanceof InputError
    ? { sizes, corners, blocks: [], problem: blocks.message }
    : { sizes, corners, blocks };
}
