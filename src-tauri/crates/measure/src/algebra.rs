//! The two matrix computations that training needs. A matrix has one column for each observation.

use inkline_prose::text::stats::spread;
use nalgebra::{DMatrix, DVector};

/// Directions searched beyond those wanted, and rounds of searching: both make the wanted ones exact.
const SPARE_DIRECTIONS: usize = 16;
const SUBSPACE_ROUNDS: usize = 5;
const RIDGE_ROUNDS: usize = 100;
const RIDGE_TOLERANCE: f32 = 1e-3;

pub struct Direction {
    pub along: DVector<f32>,
    pub variance: f32,
}

/// The leading unit directions of the columns, by subspace iteration.
pub fn principal_directions(columns: &DMatrix<f32>, count: usize) -> Vec<Direction> {
    let rows = columns.transpose();
    let mut basis = columns.select_columns(&spread(columns.ncols(), count + SPARE_DIRECTIONS));
    for _ in 0..SUBSPACE_ROUNDS {
        basis = (columns * (&rows * basis)).qr().q();
    }
    let projected = &rows * &basis;
    let eigen = (projected.transpose() * projected).symmetric_eigen();
    let mut directions = Vec::new();
    for (mix, &variance) in eigen.eigenvectors.column_iter().zip(&eigen.eigenvalues) {
        directions.push(Direction { along: &basis * mix, variance });
    }
    directions.sort_by(|a, b| b.variance.total_cmp(&a.variance));
    directions.truncate(count);
    directions
}

/// The weights that best give each column's target, shrunk by `penalty`, by conjugate gradients.
pub fn ridge(columns: &DMatrix<f32>, targets: &DVector<f32>, penalty: f32) -> DVector<f32> {
    let mut residual = columns * targets;
    let good_enough = RIDGE_TOLERANCE * residual.norm();
    let mut weights = DVector::zeros(columns.nrows());
    let mut heading = residual.clone();
    for _ in 0..RIDGE_ROUNDS {
        let image = columns * columns.tr_mul(&heading) + penalty * &heading;
        let before = residual.norm_squared();
        let step = before / heading.dot(&image);
        weights += step * &heading;
        residual -= step * image;
        if residual.norm() < good_enough {
            break;
        }
        heading = &residual + heading * (residual.norm_squared() / before);
    }
    weights
}
