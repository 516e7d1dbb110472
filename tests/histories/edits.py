"""What people do to a spreadsheet. Each edit changes it in place, and says what it did."""

from itertools import count

from histories.sheets import CELLS, LAYOUTS, Sheet


class Editor:
    def __init__(self, random):
        self.random = random
        self._numbers = count(1)

    def name(self):
        return f"{self.random.choice(('data', 'final', 'lab'))}-{next(self._numbers)}.csv"

    def cell(self, layout, column):
        if column in ("particle", "alias"):
            return f"{column[0].upper()}{next(self._numbers)}"
        return self.random.choice(layout.cells.get(column) or CELLS[column])

    def row(self, sheet):
        filled = (*sheet.layout.filled, "particle")
        columns = [c for c in sheet.columns if c in filled or self.random.random() < 0.7]
        return {c: self.cell(sheet.layout, c) for c in columns} | {"row": next(self._numbers)}

    def copy_of(self, row):
        return row | {"row": next(self._numbers)}

    def sheet(self, style):
        layout = LAYOUTS[style]
        optional = [column for column in layout.optional if self.random.random() < 0.5]
        sheet = Sheet(self.name(), style, [*layout.filled, *layout.present, *optional], [])
        sheet.is_frame = self.random.random() < 0.2
        sheet.rows = [self.row(sheet) for _ in range(self.random.randint(2, 4))]
        return sheet

    def edit(self, sheet, free):
        """One edit, which leaves alone the rows that are not `free`."""
        edits = [self.add_row, self.reorder, self.add_column]
        if free:
            edits += [self.delete_row, self.change_cell, self.change_cell, self.empty_cell]
        return self.random.choice(edits)(sheet, free)

    def add_row(self, sheet, free):
        sheet.rows.insert(self.random.randint(0, len(sheet.rows)), self.row(sheet))
        return "adds a row"

    def delete_row(self, sheet, free):
        sheet.rows.remove(self.random.choice(free))
        return "deletes a row"

    def reorder(self, sheet, free):
        self.random.shuffle(sheet.rows)
        self.random.shuffle(sheet.columns)
        return "reorders rows and columns"

    def change_cell(self, sheet, free):
        row, column = self.random.choice(free), self.random.choice(sheet.columns)
        if column == "particle":  # with another id, it is another particle
            row["row"] = next(self._numbers)
        row[column] = self.cell(sheet.layout, column)
        return f"sets a cell of {column} to {row[column]}"

    def empty_cell(self, sheet, free):
        row = self.random.choice(free)
        columns = [
            c for c in sheet.columns if c in row and c not in (*sheet.layout.filled, "particle")
        ]
        if not columns:
            return self.change_cell(sheet, free)
        del row[column := self.random.choice(columns)]
        return f"empties a cell of {column}"

    def add_column(self, sheet, free):
        if not (columns := [c for c in sheet.layout.optional if c not in sheet.columns]):
            return self.add_row(sheet, free)
        sheet.columns.append(column := self.random.choice(columns))
        for row in free:
            if self.random.random() < 0.6:
                row[column] = self.cell(sheet.layout, column)
        return f"adds the column {column}"

    def slip(self, sheet):
        columns = [column for column in sheet.layout.slips if column in sheet.columns]
        if not columns:
            return "changes nothing"
        sheet.slip = self.random.choice(sheet.rows)["row"], self.random.choice(columns)
        return f"spoils a cell of {sheet.slip[1]}"
