# The names in the table of back ends, from which the types of the spaces are made.

function backend_table()::String
    package = dirname(@__DIR__)
    installed = normpath(package, "..", "..", "backends.json")
    among_sources = normpath(package, "..", "..", "..", "..", "share", "backends.json")
    path = isfile(installed) ? installed : among_sources
    include_dependency(path)
    return read(path, String)
end

const BACKEND_TABLE = backend_table()

# Julia's standard library reads no JSON. These two need only words in quotes, in the table's order.
execution_space_names()::Vector{Symbol} =
    [Symbol(found[1]) for found in eachmatch(r"\"class\"\s*:\s*\"(\w+)\"", BACKEND_TABLE)]

# For each device: its own, its shared and its pinned memory.
memory_space_names()::Vector{Vector{Symbol}} = [
    [Symbol(word.match) for word in eachmatch(r"\w+", found[1])]
    for found in eachmatch(r"\"memory_spaces\"\s*:\s*\[(.*?)\]"s, BACKEND_TABLE)
]
