//! A bar chart of ratios, as SVG.

use itertools::Itertools;

const LABELS_WIDTH: f64 = 220.0;
const BARS_WIDTH: f64 = 440.0;
const ROW_HEIGHT: usize = 20;
const TOP: usize = 40;

pub fn bars(ratios: &[(String, f64)]) -> String {
    let scale = BARS_WIDTH / ratios.iter().map(|&(_, ratio)| ratio).fold(1.0, f64::max);
    let bar = |(row, (label, ratio)): (usize, &(String, f64))| {
        let (top, width) = (TOP + row * ROW_HEIGHT, ratio * scale);
        let baseline = top + 12;
        format!(
            "<text x='{}' y='{baseline}' text-anchor='end'>{label}</text>\
             <rect x='{LABELS_WIDTH}' y='{top}' width='{width:.0}' height='15' fill='#3572a5'/>\
             <text x='{:.0}' y='{baseline}'>{ratio:.2}</text>",
            LABELS_WIDTH - 8.0,
            LABELS_WIDTH + width.max(scale) + 6.0,
        )
    };
    let (bottom, parity) = (TOP + ratios.len() * ROW_HEIGHT, LABELS_WIDTH + scale);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='{}' font-family='sans-serif' \
         font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n\
         <text x='{LABELS_WIDTH}' y='22' font-weight='bold'>Best peer's time over mcc's; \
         past the line, mcc is faster</text>\n{}\n\
         <path d='M{parity:.0} {}V{bottom}' stroke='#d9480f'/>\n</svg>\n",
        bottom + 10,
        ratios.iter().enumerate().map(bar).join("\n"),
        TOP - 5,
    )
}
