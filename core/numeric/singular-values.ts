import { SingularValueDecomposition } from 'ml-matrix';

export interface Singular {
  /** The largest first. */
  values: number[];
  /** Entry j, k is coordinate j of the k-th right singular vector. */
  vectors: number[][];
}

/** Of a square matrix, given row by row. */
export function singularValues(matrix: number[][]): Singular {
  const { diagonal, rightSingularVectors } = new SingularValueDecomposition(matrix, {
    computeLeftSingularVectors: false,
  });
  return { values: diagonal, vectors: rightSingularVectors.to2DArray() };
}
