import { EigenvalueDecomposition, SingularValueDecomposition } from 'ml-matrix';

interface Singular {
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

/** Of a small symmetric matrix, with unit vectors. */
export function eigenpairs(matrix: number[][]): { value: number; vector: number[] }[] {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, {
    assumeSymmetric: true,
  });
  return realEigenvalues.map((value, k) => ({ value, vector: eigenvectorMatrix.getColumn(k) }));
}
