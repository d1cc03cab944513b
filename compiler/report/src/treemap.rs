//! Divides a rectangle into tiles of given sizes, as nearly square as they can be.

#[derive(Clone, Copy, Debug)]
pub struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rectangle {
    pub fn area(self) -> f64 {
        self.width * self.height
    }

    /// What is left inside a thin border and under a caption.
    pub fn inside(self, caption: f64) -> Rectangle {
        Rectangle { x: self.x + 2.0, y: self.y + caption, width: self.width - 4.0, height: self.height - caption - 2.0 }
    }

    /// Cuts off a share, from the left or from the top.
    fn cut(&mut self, share: f64, from_left: bool) -> Rectangle {
        let mut part = *self;
        if from_left {
            part.width *= share;
            (self.x, self.width) = (self.x + part.width, self.width - part.width);
        } else {
            part.height *= share;
            (self.y, self.height) = (self.y + part.height, self.height - part.height);
        }
        part
    }
}

/// The sizes are positive, and the largest comes first.
pub fn divide(mut space: Rectangle, mut sizes: &[u64]) -> Vec<Rectangle> {
    let total = |sizes: &[u64]| sizes.iter().sum::<u64>() as f64;
    let mut tiles = Vec::new();
    while !sizes.is_empty() {
        let (scale, side) = (space.area() / total(sizes), space.width.min(space.height));
        let worst_ratio = |count: usize| {
            let depth = total(&sizes[..count]) * scale / side;
            (sizes[0] as f64 * scale / depth / depth).max(depth * depth / (sizes[count - 1] as f64 * scale))
        };
        let count = (1..sizes.len()).find(|&count| worst_ratio(count + 1) > worst_ratio(count)).unwrap_or(sizes.len());
        let is_wide = space.width > space.height;
        let mut row = space.cut(total(&sizes[..count]) / total(sizes), is_wide);
        tiles.extend((0..count).map(|index| row.cut(sizes[index] as f64 / total(&sizes[index..count]), !is_wide)));
        sizes = &sizes[count..];
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_have_their_share_of_the_space_and_stay_inside_it() {
        let sizes = [40, 25, 15, 10, 6, 3, 1];
        let tiles = divide(Rectangle { x: 0.0, y: 0.0, width: 20.0, height: 5.0 }, &sizes);
        assert_eq!(tiles.len(), sizes.len());
        for (tile, size) in tiles.iter().zip(sizes) {
            assert!((tile.area() - size as f64).abs() < 1e-9, "{tile:?}");
            assert!(tile.x + tile.width < 20.001 && tile.y + tile.height < 5.001, "{tile:?}");
        }
    }
}
