//! CRC-32 as gzip has it, sixteen bytes at a step.

const POLYNOMIAL: u32 = 0xedb8_8320;

/// `TABLES[n][b]` is the remainder of the byte `b` followed by `n` zero bytes.
static TABLES: [[u32; 256]; 16] = {
    let mut tables = [[0; 256]; 16];
    let mut byte = 0;
    while byte < 256 {
        let mut crc = byte as u32;
        let mut bit = 0;
        while bit < 8 * 16 {
            crc = (crc >> 1) ^ (POLYNOMIAL * (crc & 1));
            tables[bit / 8][byte] = crc;
            bit += 1;
        }
        byte += 1;
    }
    tables
};

pub fn crc32(bytes: &[u8]) -> u32 {
    let (blocks, tail) = bytes.as_chunks::<16>();
    let crc = blocks.iter().fold(!0, |crc: u32, &block| {
        let block = (u128::from_le_bytes(block) ^ u128::from(crc)).to_le_bytes();
        block.iter().rev().zip(&TABLES).fold(0, |crc, (&byte, table)| crc ^ table[usize::from(byte)])
    });
    !tail.iter().fold(crc, |crc, &byte| (crc >> 8) ^ TABLES[0][usize::from(crc as u8 ^ byte)])
}
