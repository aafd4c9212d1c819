//! The characters that browsers replace in a host (UTS 46) with more than their lower case, such as `ﬁ`, `²` and `ｶ`.

/// Code points in hex. A range may span some that no host can have. `testing::differential` checks them against Node.js.
const RANGES: &str = "\
    aa b2-b5 b9-ba bc-be 132-133 13f-140 149 17f 1c4-1cc 1f1-1f3 2b0-2b8 2e0-2e4 340-341 343-345 34f 374 37e 387 \
    3d0-3d6 3f0-3f2 3f5 3f9 675-678 958-95f 9dc-9df a33 a36 a59-a5b a5e b5c-b5d f0c f43 f4d f52 \
    f57 f5c f69 f73 f75-f79 f81 f93 f9d fa2 fa7 fac fb9 10fc 13a0-13fd 180b-180f 1c80-1c88 1d2c-1d2e 1d30-1d3a \
    1d3c-1d4d 1d4f-1d6a 1d78 1d9b-1dbf 1e9a-1e9b 1e9e 1f71 1f73 1f75 1f77 1f79 1f7b 1f7d-1faf 1fb2-1fb4 1fb7 \
    1fbb-1fc4 1fc7 1fc9 1fcb-1fcc 1fd3 1fdb 1fe3 1feb 1fef-1ff4 1ff7 1ff9 1ffb-1ffc 2011 2033-2034 2036-2037 203c \
    2057 2064-209c 20a8 2102-2103 2107 2109-2113 2115-2116 2119-211d 2120-2122 2124 2128 212c-212d 212f-2139 \
    213b-2140 2145-2149 2150-217f 2189 222c-222d 222f-2230 2329-232a 2460-24ea 2a0c 2a75-2a76 2adc 2c7c-2c7d 2d6f \
    2e9f 2ef3-2fd5 3036 3038-303a 309f 30ff 3131-318e 3192-319f 3200-3247 3250-327e 3280-33ff a69c-a69d a770 \
    a7f2-a7f4 a7f8-a7f9 ab5c-ab5f ab69 ab70-abbf f900-fa0d fa10 fa12 fa15-fa1e fa20 fa22 fa25-fa26 fa2a-fb1d \
    fb1f-fbb1 fbd3-fd3d fd50-fdc7 fdf0-fdfc fe10-fe18 fe31-fe44 fe4d-fe71 fe77-fefc ff5f-ff60 ff62-ffee 10781-107ba \
    1bca0-1bca3 1d15e-1d164 1d1bb-1d1c0 1d400-1d7ff 1e030-1e06d 1ee00-1eebb 1f101-1f10a 1f110-1f12e 1f130-1f14f \
    1f16a-1f16c 1f190 1f200-1f251 1fbf0-1fbf9 2f800-2fa1d e0100-e01ef";

pub fn is_respelled(c: char) -> bool {
    let code = |hex| u32::from_str_radix(hex, 16).expect("the table is hex");
    let mut ranges = RANGES.split(' ').map(|range| range.split_once('-').unwrap_or((range, range)));
    !c.is_ascii() && ranges.find(|&(_, last)| code(last) >= c.into()).is_some_and(|(first, _)| code(first) <= c.into())
}
