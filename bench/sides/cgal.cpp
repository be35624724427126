// CGAL with exact predicates. Its headers are slow to compile, so only this file includes them.
#include "sides/peers.h"

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <CGAL/hilbert_sort.h>
#include <CGAL/property_map.h>

namespace bench {
namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Site = Kernel::Point_2;
using NumberedSite = std::pair<Site, int32_t>;
using Delaunay =
    CGAL::Delaunay_triangulation_2<Kernel,
                                   CGAL::Triangulation_data_structure_2<
                                       CGAL::Triangulation_vertex_base_with_info_2<int32_t, Kernel>,
                                       CGAL::Triangulation_face_base_with_info_2<int32_t, Kernel>>>;

Site to_site(Point point) { return {point.x, point.y}; }

std::vector<NumberedSite> numbered(const std::vector<Point> &points) {
    std::vector<NumberedSite> sites;
    sites.reserve(points.size());
    for (const Point point : points)
        sites.emplace_back(to_site(point), int32_t(sites.size()));
    return sites;
}

// The same points always give the same faces, in the same order.
void triangulate(const std::vector<Point> &points, Delaunay &mesh) {
    const std::vector<NumberedSite> sites = numbered(points);
    mesh.insert(sites.begin(), sites.end());
    int32_t count = 0;
    for (const auto face : mesh.all_face_handles())
        face->info() = mesh.is_infinite(face) ? -1 : count++;
}

bool by_triangle(const Kernel::Triangle_2 &triangle, const Site &point) {
    return !triangle.has_on_unbounded_side(point);
}

// What an expert would write in its place, for triangles known to be counter-clockwise.
bool by_orientations(const Kernel::Triangle_2 &triangle, const Site &point) {
    const auto right_of = [&](int a, int b) {
        return int(CGAL::orientation(triangle[a], triangle[b], point) == CGAL::RIGHT_TURN);
    };
    return !right_of(0, 1) && !right_of(1, 2) && !right_of(2, 0);
}

template <auto contains> class Pairs : public Side {
  public:
    explicit Pairs(const Job &job) : Side(job.size()), flags(items) {
        for (const Point point : job.points)
            points.push_back(to_site(point));
        for (size_t i = 0; i < job.shapes->size(); i++) {
            const Ring corner = job.shapes->shell(i);
            const Kernel::Triangle_2 given(to_site(corner[0]), to_site(corner[1]),
                                           to_site(corner[2]));
            triangles.push_back(given.orientation() == CGAL::CLOCKWISE ? given.opposite() : given);
        }
    }

    void run() override {
        const size_t triangle_step = triangles.size() > 1, point_step = points.size() > 1;
        for (size_t i = 0; i < items; i++)
            flags[i] = contains(triangles[i * triangle_step], points[i * point_step]);
    }

    std::optional<Hits> hits() const override { return hits_from_flags(flags); }

  private:
    std::vector<Kernel::Triangle_2> triangles;
    std::vector<Site> points;
    std::vector<uint16_t> flags;
};

class Walk : public Side {
  public:
    explicit Walk(const Job &job)
        : Side(job.size()), queries(numbered(job.points)), sorted(queries), located(items) {
        triangulate(job.shapes->vertices, mesh);
    }

    void run() override {
        using BySite =
            CGAL::Spatial_sort_traits_adapter_2<Kernel,
                                                CGAL::First_of_pair_property_map<NumberedSite>>;
        sorted = queries;
        CGAL::hilbert_sort(sorted.begin(), sorted.end(), BySite(),
                           CGAL::Hilbert_sort_middle_policy());
        Delaunay::Face_handle face;
        for (const auto &[site, number] : sorted) {
            face = mesh.locate(site, face);
            located[size_t(number)] = face->info();
        }
    }

    std::optional<Hits> hits() const override { return hits_from_locations(located); }

  private:
    Delaunay mesh;
    std::vector<NumberedSite> queries, sorted;
    std::vector<int64_t> located;
};

} // namespace

SidePointer cgal_triangle(const Job &job) { return std::make_unique<Pairs<by_triangle>>(job); }
SidePointer cgal_orientations(const Job &job) {
    return std::make_unique<Pairs<by_orientations>>(job);
}
SidePointer cgal_walk(const Job &job) { return std::make_unique<Walk>(job); }

Shapes cgal_delaunay(const std::vector<Point> &sites) {
    Delaunay mesh;
    triangulate(sites, mesh);
    Shapes shapes;
    shapes.vertices = sites;
    for (const auto face : mesh.finite_face_handles())
        shapes.faces.push_back(
            {face->vertex(0)->info(), face->vertex(1)->info(), face->vertex(2)->info()});
    return shapes;
}

} // namespace bench
