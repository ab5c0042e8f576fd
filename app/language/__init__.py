"""The built-in language rules, for Chinese and English. Pure: text in, values out."""
