import { EigenvalueDecomposition } from 'ml-matrix';

/** Of a small symmetric matrix, with unit vectors. */
export function eigenpairs(matrix: number[][]): { value: number; vector: number[] }[] {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, {
    assumeSymmetric: true,
  });
  return realEigenvalues.map((value, k) => ({ value, vector: eigenvectorMatrix.getColumn(k) }));
}
