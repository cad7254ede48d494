import { checkpoint } from '../../runtime/host';

/** Where each stage begins, and its share of the whole. */
const STAGES = { texts: [0, 0.1], cells: [0.1, 0.8], columns: [0.9, 0.1] };

export function reportReading(stage: keyof typeof STAGES, fraction: number): void {
  const [start, share] = STAGES[stage];
  checkpoint({ label: 'Reading the workbook', fraction: start + share * fraction });
}
