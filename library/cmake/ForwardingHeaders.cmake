# Writes the headers that programs include for one small part of Kokkos. Each includes the public
# header that has that part.
function(kokkosctl_forward_headers target pattern)
  foreach(name IN LISTS ARGN)
    string(REPLACE "*" ${name} header ${pattern})
    file(CONFIGURE OUTPUT include/${header} CONTENT "#pragma once\n\n#include <${target}>\n")
  endforeach()
endfunction()

kokkosctl_forward_headers(Kokkos_StdAlgorithms.hpp std_algorithms/Kokkos_*.hpp
  AdjacentDifference AdjacentFind AllOf AnyOf BeginEnd Copy CopyBackward CopyIf CopyN Count CountIf
  Distance Equal ExclusiveScan Fill FillN Find FindEnd FindFirstOf FindIf FindIfNot ForEach ForEachN
  Generate GenerateN InclusiveScan IsPartitioned IsSorted IsSortedUntil IterSwap
  LexicographicalCompare MaxElement MinElement MinMaxElement Mismatch Move MoveBackward NoneOf
  PartitionCopy PartitionPoint Reduce Remove RemoveCopy RemoveCopyIf RemoveIf Replace ReplaceCopy
  ReplaceCopyIf ReplaceIf Reverse ReverseCopy Rotate RotateCopy Search SearchN ShiftLeft ShiftRight
  SwapRanges Transform TransformExclusiveScan TransformInclusiveScan TransformReduce Unique
  UniqueCopy)
kokkosctl_forward_headers(Kokkos_Core.hpp *.hpp
  Kokkos_Layout impl/Kokkos_SharedAlloc impl/Kokkos_Utilities mdspan/mdspan)
