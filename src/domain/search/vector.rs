//! An embedding, as it is stored and compared.

/// Far above any model's. It keeps a dot product within an `i32`.
pub const MOST_DIMENSIONS: usize = 16_384;

/// A direction, with one byte to a dimension. That moves a cosine by about 0.001, and makes a scan
/// four times smaller than floats would.
#[derive(Clone, Debug)]
pub struct Vector {
    values: Box<[i8]>,
    /// One over its length, or zero if it has none.
    scale: f32,
}

/// A vector that is about to be compared with many.
pub(super) struct WideVector {
    values: Vec<i16>,
    scale: f32,
}

impl Vector {
    /// `None` if there are no values, too many, or one that is not finite.
    pub fn new(values: &[f32]) -> Option<Self> {
        let is_sound = (1..=MOST_DIMENSIONS).contains(&values.len())
            && values.iter().all(|value| value.is_finite());
        let largest = values.iter().fold(f32::MIN_POSITIVE, |most, value| value.abs().max(most));
        let rounded = values.iter().map(|value| (value / largest * 127.0).round() as i8);
        is_sound.then(|| Self::of(rounded.collect()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::of(bytes.iter().take(MOST_DIMENSIONS).map(|byte| byte.cast_signed()).collect())
    }

    fn of(values: Box<[i8]>) -> Self {
        let squares: i32 = values.iter().map(|value| i32::from(*value).pow(2)).sum();
        Self { values, scale: if squares == 0 { 0.0 } else { (squares as f32).sqrt().recip() } }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.values.iter().map(|value| value.cast_unsigned()).collect()
    }

    pub fn dimensions(&self) -> usize {
        self.values.len()
    }

    pub(super) fn widen(&self) -> WideVector {
        WideVector {
            values: self.values.iter().copied().map(i16::from).collect(),
            scale: self.scale,
        }
    }
}

impl WideVector {
    /// Vectors of different sizes are from different models, and have nothing in common.
    pub fn cosine(&self, other: &Vector) -> f32 {
        if self.values.len() != other.values.len() {
            return 0.0;
        }
        let pairs = self.values.iter().zip(&other.values);
        let dot: i32 = pairs.map(|(a, b)| i32::from(*a) * i32::from(*b)).sum();
        dot as f32 * self.scale * other.scale
    }
}
