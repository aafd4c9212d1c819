//! Undoes the prediction that makes rows of data compress better (clause 7.4.4.4).

const TIFF: usize = 2;
const FIRST_PNG: usize = 10;

/// `parameter` gives a number from the filter's parameters.
pub fn undo(data: &mut Vec<u8>, parameter: impl Fn(&str) -> Option<u32>) {
    let get = |key, default| parameter(key).map_or(default, |value| value as usize);
    let pixel_bits = get("Colors", 1).saturating_mul(get("BitsPerComponent", 8));
    let pixel = pixel_bits.div_ceil(8).max(1);
    let row = pixel_bits.saturating_mul(get("Columns", 1)).div_ceil(8).max(1);
    match get("Predictor", 1) {
        TIFF => {
            for row in data.chunks_mut(row) {
                for index in pixel..row.len() {
                    row[index] = row[index].wrapping_add(row[index - pixel]);
                }
            }
        }
        FIRST_PNG.. => undo_png(data, pixel, row),
        _ => {}
    }
}

/// Each row starts with a byte that names its method. Dropping those lets the result overwrite the input.
fn undo_png(data: &mut Vec<u8>, pixel: usize, row: usize) {
    let mut written = 0;
    for start in (0..data.len()).step_by(row + 1) {
        let method = data[start];
        for column in 0..row.min(data.len() - start - 1) {
            let left = if column >= pixel { data[written - pixel] } else { 0 };
            let above = if start > 0 { data[written - row] } else { 0 };
            let corner = if start > 0 && column >= pixel { data[written - row - pixel] } else { 0 };
            let predicted = match method {
                1 => left,
                2 => above,
                3 => left.midpoint(above),
                4 => paeth(left, above, corner),
                _ => 0,
            };
            data[written] = data[start + 1 + column].wrapping_add(predicted);
            written += 1;
        }
    }
    data.truncate(written);
}

fn paeth(left: u8, above: u8, corner: u8) -> u8 {
    let estimate = i16::from(left) + i16::from(above) - i16::from(corner);
    [left, above, corner].into_iter().min_by_key(|&byte| estimate.abs_diff(byte.into())).unwrap_or(left)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn undone(predictor: u32, mut data: Vec<u8>) -> Vec<u8> {
        undo(&mut data, |key| match key {
            "Predictor" => Some(predictor),
            "Columns" => Some(2),
            _ => None,
        });
        data
    }

    #[test]
    fn every_method_is_undone() {
        assert_eq!(undone(2, vec![1, 1, 5, 255]), [1, 2, 5, 4]);
        let rows = vec![0, 9, 7, 1, 1, 2, 2, 3, 5, 3, 1, 1, 4, 1, 1, 2, 1];
        assert_eq!(undone(15, rows), [9, 7, 1, 3, 4, 8, 3, 6, 4, 7, 5]);
    }
}
