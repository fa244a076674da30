//! The timings as a picture: a row for each feature, with a line from its usual time to its time at ten times the size.

use crate::{INTERFACES, Row, duration};
use plotters::prelude::*;
use std::error::Error;

/// They stay apart for readers with any kind of color blindness.
const COLORS: [RGBColor; 4] =
    [RGBColor(213, 94, 0), RGBColor(0, 0, 0), RGBColor(0, 158, 115), RGBColor(0, 114, 178)];

pub(crate) fn draw(file: &str, rows: &[Row]) -> Result<(), Box<dyn Error>> {
    let page = SVGBackend::new(file, (860, 90 + 28 * rows.len() as u32)).into_drawing_area();
    page.fill(&WHITE)?;
    let (font, top) = (("sans-serif", 16), rows.len() as f64);
    let mut chart = ChartBuilder::on(&page)
        .caption("A dot is the usual size, and a ring ten times that", ("sans-serif", 20))
        .margin(12)
        .x_label_area_size(28)
        .y_label_area_size(200)
        .build_cartesian_2d((1.0..1e10).log_scale(), 0.0..top + 1.0)?;
    let name =
        |y: &f64| rows.get((top - y) as usize).filter(|_| *y <= top).map_or("", |row| row.name).to_owned();
    let mut mesh = chart.configure_mesh();
    mesh.y_labels(rows.len() + 2)
        .y_label_formatter(&name)
        .x_labels(11)
        .x_label_formatter(&|&nanos| duration(nanos).replace(".0", ""));
    mesh.label_style(font)
        .max_light_lines(0)
        .disable_y_mesh()
        .bold_line_style(RGBColor(225, 225, 225))
        .draw()?;
    for (at, (interface, color)) in INTERFACES.into_iter().zip(COLORS).enumerate() {
        let ends = rows.iter().enumerate().filter_map(|(index, Row { timings: [usual, large], .. })| {
            let y = top - index as f64 + 0.3 - 0.2 * at as f64;
            Some([(usual.nanos[at]?, y), (large.nanos[at]?, y)])
        });
        chart.draw_series(ends.clone().map(|ends| PathElement::new(ends, color)))?;
        chart.draw_series(ends.clone().map(|[_, large]| Circle::new(large, 3, color)))?;
        let dots = chart.draw_series(ends.map(|[usual, _]| Circle::new(usual, 3, color.filled())))?;
        dots.label(interface).legend(move |place| Circle::new(place, 4, color.filled()));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font(font)
        .background_style(WHITE)
        .draw()?;
    Ok(page.present()?)
}
