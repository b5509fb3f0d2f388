//! What a group of chapters has in common, and how like it another text is.

use super::background::{Point, add_scaled, dot};
use crate::stats::ratio;

/// A few chapters say little of how a character varies, so they are pooled with this many even ones.
const PRIOR_CHAPTERS: f32 = 20.0;

/// Running sums over chapters, from which one can be taken out again.
#[derive(Clone)]
pub struct Group {
    count: f32,
    weight: f32,
    sums: Vec<f32>,
    squares: Vec<f32>,
}

pub struct Centre {
    /// A character that comes and goes between the chapters belongs to the story, and counts for less.
    emphasis: Vec<f32>,
    direction: Vec<f32>,
}

impl Group {
    pub fn of(points: &[Point]) -> Group {
        let zeros = vec![0.0; points.first().map_or(0, |point| point.direction.len())];
        let mut group = Group { count: 0.0, weight: 0.0, sums: zeros.clone(), squares: zeros };
        points.iter().for_each(|point| group.add(point, 1.0));
        group
    }

    pub fn without(&self, point: &Point) -> Group {
        let mut rest = self.clone();
        rest.add(point, -1.0);
        rest
    }

    fn add(&mut self, point: &Point, sign: f32) {
        // A scrap of a chapter is mostly chance, and must not outvote whole ones.
        let weight = sign * point.clarity().powi(2) as f32;
        (self.count, self.weight) = (self.count + sign, self.weight + weight);
        add_scaled(&mut self.sums, &point.direction, weight);
        add_scaled(&mut self.squares, &product(&point.direction, &point.direction), weight);
    }

    pub fn centre(&self) -> Centre {
        let scatter = |(sum, squares): (&f32, &f32)| (squares - sum * sum / self.weight).max(f32::EPSILON);
        let scatters: Vec<f32> = self.sums.iter().zip(&self.squares).map(scatter).collect();
        let typical = scatters.iter().sum::<f32>() / scatters.len() as f32;
        let emphasis = |scatter: &f32| (self.count * scatter / typical + PRIOR_CHAPTERS).sqrt().recip();
        let emphasis: Vec<f32> = scatters.iter().map(emphasis).collect();
        Centre { direction: product(&self.sums, &emphasis), emphasis }
    }
}

impl Centre {
    pub fn likeness(&self, point: &Point) -> f64 {
        cosine(&product(&point.direction, &self.emphasis), &self.direction)
    }
}

pub fn cosine(a: &[f32], b: &[f32]) -> f64 {
    ratio(dot(a, b).into(), f64::from(dot(a, a) * dot(b, b)).sqrt())
}

fn product(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_every_chapter_has_counts_for_more_than_what_one_has_much_of() {
        let point =
            |direction: [f32; 2]| Point { direction: direction.into(), modelward: 0.0, length: 3000.0 };
        let centre = Group::of(&[[1.0, 4.0], [1.0, 0.0], [1.0, 0.0], [1.0, 0.0]].map(point)).centre();
        assert!(centre.likeness(&point([1.0, 0.0])) > centre.likeness(&point([0.0, 1.0])) + 0.05);
    }
}
