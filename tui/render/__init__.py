"""From styled lines to terminal bytes: cached drawing, the frame scheduler and the cell differ."""
