import type { OnProgress } from './effort';

/** About how much one more candidate multiplies the nodes that bounds leave to visit. */
export const GROWTH_PER_TERM = 1.35;

const WORK_BETWEEN_REPORTS = 50_000;

/** The best model found so far of each size, in terms. */
export class BestBySize {
  /** By size. A size that is not wanted has −∞, which nothing improves on. */
  readonly sse: Float64Array;
  readonly terms: (readonly number[] | undefined)[] = [];
  #work = 0;

  constructor(
    candidates: number,
    readonly mostTerms: number,
    private readonly report: OnProgress,
  ) {
    this.sse = new Float64Array(candidates + 2).fill(-Infinity).fill(Infinity, 0, mostTerms + 1);
  }

  offer(sse: number, terms: readonly number[]): void {
    if (!(sse < this.sse[terms.length])) return;
    this.sse[terms.length] = sse;
    this.terms[terms.length] = terms;
  }

  /** Whether a model with an SSE of at least `bound` could set a record at any of these sizes. */
  canImprove(bound: number, leastSize: number, mostSize: number): boolean {
    for (let size = leastSize; size <= mostSize; size++) if (bound < this.sse[size]) return true;
    return false;
  }

  tick(work: number, fraction: number): void {
    if ((this.#work += work + 10) < WORK_BETWEEN_REPORTS) return;
    this.#work = 0;
    this.report(fraction);
  }
}
